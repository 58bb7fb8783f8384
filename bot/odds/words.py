"""Wording that the games' answers share."""

from collections.abc import Iterable

from bot.dice.render import clip
from bot.markup import escape, signed
from bot.odds.percent import percent
from bot.rules.events import Roll, total_of

_MOST_TERMS = 10


def settled(chance: float) -> float:
    """Sums of floats miss certainty by a hair, which `percent` would report as doubt."""
    return 1.0 if chance > 1 - 1e-13 else chance


def shares(chances: Iterable[tuple[str, float]]) -> str:
    return " · ".join(f"{label}\xa0{percent(settled(chance))}" for label, chance in chances)


def modifiers(roll: Roll) -> str:
    terms = [f"{escape(clip(term.label, 24))}\xa0{signed(term.value)}" for term in roll.terms]
    if len(terms) > _MOST_TERMS:
        terms[_MOST_TERMS - 1 :] = [f"others\xa0{signed(total_of(roll.terms[_MOST_TERMS - 1 :]))}"]
    return f"{escape(roll.who.name)} rolls at **{signed(total_of(roll.terms))}**: {' · '.join(terms)}"
