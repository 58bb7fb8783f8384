"""A command as data, so that a refusal can offer it back, mended, as a button."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from bot.refusal import Refusal

if TYPE_CHECKING:
    from bot.service.sitting import Sitting

Ref = str | int
"""A combatant: a name or mention as typed, or an id from a button."""


class Action(Struct, tag=True, tag_field="action", omit_defaults=True):
    called: ClassVar[str]
    """What the log calls it."""

    @property
    def label(self) -> str:
        return self.called

    async def run(self, sitting: Sitting) -> None:
        raise NotImplementedError


class Fix(Struct):
    label: str
    first: Action | None = None
    instead: Action | None = None
    """In place of the action that was refused."""
    leaving: int | None = None
    """One of the caller's characters, who first leaves a fight in another channel."""


class Fixable(Refusal):
    def __init__(self, message: str, *fixes: Fix) -> None:
        super().__init__(message)
        self.fixes = fixes


class Stale(Refusal):
    """The button that was pressed has had its day, for everyone."""


class NoFight(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "There is no fight in this channel. Start one with /encounter start, or just /attack."
        )
