"""F1 and F5: checks, and stunts."""

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fudge.events import Stunted, Tried
from bot.rules.fudge.exchange import require_up
from bot.rules.fudge.fighter import Fighter
from bot.rules.fudge.house import FREE_STUNTS
from bot.rules.fudge.modifiers import FudgePlay, circumstances, difficulty_in, skill_term
from bot.rules.names import clean_text


class Attempt(Struct, kw_only=True):
    skill: str | None = None
    difficulty: str | None = None
    against: str | None = None
    mod: int = 0


class Check(Attempt, kw_only=True):
    reason: str = ""


class Stunt(Attempt, kw_only=True):
    description: str
    bonus: int | None = None
    setup: bool = False


def check(play: FudgePlay, fighter: Fighter, options: Check) -> None:
    if not fighter.heroic:
        require_up(play, fighter)
    play.tell(_try(play, fighter, options, clean_text(options.reason, "A reason")))
    fighter.heroic = False


def _try(play: FudgePlay, fighter: Fighter, attempt: Attempt, reason: str = "") -> Tried:
    terms = [skill_term(play, fighter, attempt.skill), *circumstances(play, fighter, attempt.mod)]
    if attempt.against is None:
        difficulty = difficulty_in(attempt.difficulty or "Fair")
        roll = play.roll(fighter, terms)
        return Tried(roll, roll.total >= difficulty, difficulty=difficulty, reason=reason)
    if attempt.difficulty is not None:
        raise Refusal("A roll is against a difficulty or against someone, not both. Leave one out.")
    if not (play.in_fight or play.encounter.combatants):
        raise Refusal("There is no fight here, so nobody to roll against. Use a difficulty instead.")
    other = play.encounter.find(attempt.against)
    play.require_other(fighter, other)
    roll = play.roll(fighter, terms)
    reply = play.roll(other, [skill_term(play, other, None), *circumstances(play, other, 0)])
    return Tried(roll, roll.total > reply.total, against=reply, reason=reason)


def spends_allowance(play: FudgePlay, fighter: Fighter) -> bool:
    """Whether a stunt without setup would count as one of the scene's free ones."""
    return not play.by_gm and not any(one.whole_bonus for one in play.encounter.opponents(fighter))


def has_free_stunt(play: FudgePlay, fighter: Fighter) -> bool:
    return not spends_allowance(play, fighter) or fighter.free_stunts_used < play.rule(FREE_STUNTS)


def stunt(play: FudgePlay, fighter: Fighter, options: Stunt) -> None:
    description = clean_text(options.description, "A description")
    rolled = any(option is not None for option in (options.skill, options.difficulty, options.against))
    _require_allowed(play, fighter, options, rolled=rolled)
    if not options.setup and spends_allowance(play, fighter):
        fighter.free_stunts_used += 1
    tried = _try(play, fighter, options) if rolled else None
    value = 0 if tried and not tried.success else options.bonus or 1 + options.setup + rolled
    fighter.stunt = max(fighter.stunt, value)
    fighter.stunted, fighter.acted = True, options.setup
    play.tell(Stunted(fighter.who, description, value, options.setup, tried), fighter.status())


def _require_allowed(play: FudgePlay, fighter: Fighter, options: Stunt, *, rolled: bool) -> None:
    play.require_ready(fighter, for_a_ploy=True)
    if fighter.stunted:
        raise Refusal(f"{fighter.name} has had this round's stunt. Attack, or pass with /next.")
    if options.bonus is not None:
        play.require_gm("set a stunt's bonus")
        limits.within("bonus", options.bonus, 1, 3)
    if options.difficulty is not None and difficulty_in(options.difficulty) < 0:
        play.require_gm("set a difficulty below Fair")
    if options.mod and not rolled:
        raise Refusal(
            "mod only counts in a roll. Add a skill or difficulty to roll for it, or leave mod out."
        )
    if not options.setup and not has_free_stunt(play, fighter):
        raise Refusal(
            f"{fighter.name} has no free stunt left this scene. Spend the round on one with setup:True, "
            "or wait until an opponent holds a bonus."
        )
