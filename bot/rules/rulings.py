"""The GM's last word: conditions, healing and `/set` (T9, T10)."""

from typing import Any

from msgspec import Struct, structs

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import Adjusted, Conditioned, ConditionEnded, Healed
from bot.rules.names import clean_name, fold, quoted
from bot.rules.play import Play
from bot.rules.state import C, Condition, Initiative


class Adjustment(Struct, kw_only=True):
    """What `/set` can change in any game."""

    initiative: int | None = None
    acted: bool | None = None
    down: bool | None = None
    bonus: int | None = None


def adjust(play: Play[C], combatant: C, change: Adjustment) -> None:
    """Apply the shared part of a change and announce all of it. The game does its own part first."""
    given = {name: value for name, value in structs.asdict(change).items() if value is not None}
    if not given:
        raise Refusal("Say what to set as well, such as bonus:2 or acted:False.")
    if change.initiative is not None:
        combatant.initiative = combatant.initiative or Initiative(0)
        combatant.initiative.total = limits.within("initiative", change.initiative)
    if change.bonus is not None:
        combatant.bonus = limits.within("bonus", change.bonus, 0)
    if change.acted:
        combatant.end_turn(play.encounter.round)
    elif change.acted is not None:
        combatant.fresh_turn(play.encounter)
    changes = [f"{name} {_spelt(value)}" for name, value in given.items()]
    play.tell(Adjusted(combatant.who, changes), combatant.status())


def _spelt(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def set_condition(play: Play[C], combatant: C, name: str, mod: int, rounds: int | None) -> None:
    name = clean_name(name, "A condition's name")
    others = [condition for condition in combatant.conditions if fold(condition.name) != fold(name)]
    if rounds == 0:
        if len(others) == len(combatant.conditions):
            raise Refusal(f"{combatant.name} has no condition {quoted(name)}. /encounter show lists them.")
        combatant.conditions = others
        play.tell(ConditionEnded(combatant.who, name))
        return
    if len(others) >= limits.CONDITIONS:
        raise Refusal(f"Nobody can have over {limits.CONDITIONS} conditions. Remove one with rounds:0.")
    last = None if rounds is None else play.encounter.round + limits.within("rounds", rounds, 0) - 1
    combatant.conditions = [*others, Condition(name, limits.within("mod", mod), last)]
    play.tell(Conditioned(combatant.who, name, mod, rounds))


def heal(play: Play[C], combatant: C, what: str) -> None:
    before = combatant.status()
    combatant.heal(what)
    after = combatant.status()
    play.tell(Healed(combatant.who, what, helped=after != before), after)
