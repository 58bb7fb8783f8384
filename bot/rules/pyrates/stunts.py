"""P1 and P9: checks, and stunts."""

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import Term
from bot.rules.game import NeedsOption
from bot.rules.names import clean_text, number_in, quoted
from bot.rules.pyrates import plans
from bot.rules.pyrates.events import Attempted
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.skills import Defence, ability, better_defence, burdens
from bot.rules.pyrates.tables import ATTRIBUTES, STYLE, SUCCESS


class Attempt(Struct, kw_only=True):
    skill: str | None = None
    attribute: str | None = None
    difficulty: str | None = None
    against: str | None = None
    mod: int = 0


class Check(Attempt, kw_only=True):
    reason: str = ""


class Stunt(Attempt, kw_only=True):
    description: str
    bonus: int | None = None


def check(play: PyratesPlay, pirate: Pirate, options: Check) -> None:
    play.require_standing(pirate)
    action = pirate.next_action
    if action:
        plans.require_next(play, pirate, "check")
    reason = clean_text(options.reason, "A reason") or action or ""
    skill = options.skill or (action and plans.skill_for(pirate, action)) or options.attribute
    if skill is None:
        raise NeedsOption("Name a skill to roll, or pick an attribute.", "attribute", list(ATTRIBUTES))
    terms = ability(pirate, skill, options.attribute, usual=None)
    result = _roll(play, pirate, terms, options, is_action=action is not None)
    result.reason = reason
    play.tell(result)
    if action:
        plans.finish(play, pirate, success=result.success)


def stunt(play: PyratesPlay, pirate: Pirate, options: Stunt) -> None:
    plans.require_next(play, pirate, "stunt")
    description = clean_text(options.description, "A description")
    if options.bonus is not None:
        play.require_gm("set a stunt's bonus")
        limits.within("bonus", options.bonus, 1, 3)
    if _difficulty(options) < SUCCESS:
        play.require_gm(f"set a difficulty below {SUCCESS}")
    terms = ability(pirate, options.skill or "Acrobatics", options.attribute, usual="Agility")
    result = _roll(play, pirate, terms, options, is_action=True)
    result.description = description
    if result.success:
        result.bonus = options.bonus or (3 if result.roll.total >= STYLE else 2)
        pirate.bonus = max(pirate.bonus, result.bonus)
    play.tell(result, pirate.status())
    plans.finish(play, pirate, success=result.success)


def _difficulty(attempt: Attempt) -> int:
    if attempt.difficulty is None:
        return SUCCESS
    if attempt.against is not None:
        raise Refusal("A roll is against a difficulty or against someone, not both. Leave one out.")
    number = number_in(attempt.difficulty)
    if number is None:
        raise Refusal(
            f"In Pyrates a difficulty is a number, usually {SUCCESS}, not {quoted(attempt.difficulty)}."
        )
    return limits.within("difficulty", number)


def _roll(
    play: PyratesPlay, pirate: Pirate, terms: list[Term], attempt: Attempt, *, is_action: bool
) -> Attempted:
    difficulty = _difficulty(attempt)
    other = None if attempt.against is None else play.encounter.find(attempt.against)
    if other:
        play.require_other(pirate, other)
    level = plans.attempt(play, pirate) if is_action else []
    roll = play.roll(pirate, [*terms, *level, *burdens(pirate, attempt.mod)])
    if other is None:
        return Attempted(roll, roll.total >= difficulty, difficulty=difficulty)
    defence = Defence.using(other, better_defence(other)).roll(play, other)
    return Attempted(roll, roll.total > defence.total, against=defence)
