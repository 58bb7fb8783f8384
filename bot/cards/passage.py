"""The pieces that every event's wording is made of, and who may see what."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import singledispatch

from bot.markup import escape, plain_number, signed
from bot.rules.events import Event, Roll, Status, Term, Who
from bot.rules.names import listed


@dataclass(slots=True)
class View:
    """Anything from a sheet is written only if `shows` its owner."""

    everything: bool = False
    revealed: frozenset[int] = frozenset()
    withheld: bool = False
    """Whether anything has been left out so far."""

    def shows(self, who: Who) -> bool:
        if not who.hidden or self.everything or who.id in self.revealed:
            return True
        self.withheld = True
        return False


@dataclass(slots=True)
class Passage:
    headline: str = ""
    lines: list[str] = field(default_factory=list)
    aside: bool = False
    """Told after the outcome and the boxes."""
    prelude: bool = False
    """Told under the next passage's headline, if there is one."""


def aside(text: str) -> Passage:
    return Passage(lines=[text], aside=True)


@singledispatch
def tell(event: Event, view: View) -> Passage:
    """Each game's cards register their own events."""
    raise NotImplementedError(type(event).__name__)


@singledispatch
def track(status: Status, *, brief: bool = False) -> str:
    """Wound boxes and whatever else is in force."""
    raise NotImplementedError(type(status).__name__)


@singledispatch
def health_word(status: Status) -> str:
    """All that players are told of a hidden NPC's wounds."""
    raise NotImplementedError(type(status).__name__)


def name(who: Who) -> str:
    return escape(who.name)


def names(everyone: Iterable[Who]) -> str:
    return listed(map(name, everyone))


def health(status: Status, view: View, *, brief: bool = False) -> str:
    return track(status, brief=brief) if view.shows(status.who) else health_word(status)


def terms_text(terms: Iterable[Term]) -> str:
    # No-break spaces keep each number beside its name when a phone wraps the line.
    return " · ".join(f"{escape(term.label)}\xa0{signed(term.value)}" for term in terms)


def sum_line(roll: Roll, view: View, dice: str, note: str = "") -> str:
    total = f"**{plain_number(roll.total)}**{note}"
    if not view.shows(roll.who):
        return f"**{name(roll.who)}** rolls {total}"
    terms = f" · {terms_text(roll.terms)}" if roll.terms else ""
    return f"**{name(roll.who)}** {dice}{terms} =\xa0{total}"


def said(text: str) -> list[str]:
    return [f"“{escape(text)}”"] if text else []
