"""What a committed command leaves for the cards to say."""

from dataclasses import dataclass, field
from typing import Any

from bot.rules.events import Event
from bot.rules.play import Play
from bot.service.caller import Caller
from bot.service.documents import AnyTable


@dataclass(slots=True)
class Outcome:
    caller: Caller
    table: AnyTable
    play: Play[Any] | None
    events: list[Event]
    versions: range
    """The lines that it added to the log."""
    known_waits: set[str]
    """The keys of what was being waited for before it. The rest are news."""
    known_prompts: set[int]
    hints: dict[int, dict[str, float]] = field(default_factory=dict)

    @property
    def is_a_step(self) -> bool:
        """Whether it moved the fight on, as an undo or a reminder does not."""
        return self.table.step is not None and self.table.step.version in self.versions

    def then(self, later: "Outcome") -> "Outcome":
        """Several steps told as one."""
        later.events = self.events + later.events
        later.versions = range(self.versions.start, later.versions.stop)
        later.known_waits &= self.known_waits
        later.known_prompts &= self.known_prompts
        return later
