"""The terms of a Fudge roll (F1, F6, F8-F10, F12)."""

from math import ceil

from bot.dice.ladder import ladder_level
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import Term, nonzero
from bot.rules.fudge.fighter import Fighter
from bot.rules.fudge.sheet import LADDER
from bot.rules.names import fold, listed, number_in, plain_dashes, quoted, suggestion
from bot.rules.play import Play

FudgePlay = Play[Fighter]

STANCE_ROLL = {"normal": 0, "aggressive": -1, "defensive": 1}
LIGHT = {"normal": 0, "dark": -2, "pitch black": -3}


def level_in(text: str, what: str) -> int | None:
    level = number_in(text)
    if level is None:
        level = ladder_level(plain_dashes(text).replace(" ", ""))
    return None if level is None else limits.within(what, level)


def difficulty_in(text: str) -> int:
    level = level_in(text, "difficulty")
    if level is None:
        way_out = suggestion(text, LADDER, f"Use a number, or {listed(LADDER, 'or')}.")
        raise Refusal(f"{quoted(text)} is not a difficulty. {way_out}")
    return level


def skill_term(play: FudgePlay, fighter: Fighter, text: str | None) -> Term:
    sheet, contest = fighter.sheet, play.encounter.contest
    if contest and (text is None or fold(text) == fold(contest)):
        skill = sheet.skill(contest)
        return Term(contest, skill.level if skill else 0)
    if text is None:
        return Term(sheet.skills[0].name, sheet.skills[0].level) if sheet.skills else Term("Fair", 0)
    if not sheet.skill(text) and (level := level_in(text, "skill")) is not None:
        return Term("skill", level)
    if skill := sheet.skill_like(text):
        return Term(skill.name, skill.level)
    names = [skill.name for skill in sheet.skills]
    usable = listed([*names[:8], "a level such as Good"], "or")
    raise Refusal(
        f"{fighter.name} has no skill {quoted(text)}. {suggestion(text, [*names, *LADDER], f'Use {usable}.')}"
    )


def circumstances(play: FudgePlay, fighter: Fighter, mod: int) -> list[Term]:
    """What weighs on every roll but initiative."""
    encounter = play.encounter
    sees = fighter.sheet.night_vision or encounter.contest
    return nonzero(
        Term("wounds", 0 if fighter.heroic else fighter.penalty),
        Term(encounter.light, 0 if sees else LIGHT[encounter.light]),
        *fighter.condition_terms(),
        Term("mod", mod),
    )


def outnumbered(play: FudgePlay, fighter: Fighter) -> int:
    opponents = play.encounter.opponents
    heads = sum(ceil(len(one.standing) / len(opponents(one))) for one in opponents(fighter))
    return -max(0, heads - len(fighter.standing))


def spread_against(fighter: Fighter, other: Fighter) -> int:
    return min(fighter.spread, len(other.standing))


def exchange_terms(play: FudgePlay, fighter: Fighter, other: Fighter, *, striking: bool) -> list[Term]:
    unarmed = not fighter.armed and other.armed and not play.encounter.contest
    return nonzero(
        Term("bonus", fighter.bonus if striking else 0),
        Term("stunt", fighter.stunt if striking else 0),
        Term(fighter.stance, STANCE_ROLL[fighter.stance]),
        Term("outnumbered", outnumbered(play, fighter)),
        Term("spread", 1 - spread_against(fighter, other) if striking else 0),
        Term("unarmed", (-1 if fighter.sheet.brawler else -2) if unarmed else 0),
    )
