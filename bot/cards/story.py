"""Events told in order: the outcome and its sums, then the boxes, then anything else."""

from collections.abc import Iterable
from importlib import import_module

from bot.cards.passage import Passage, View, health, name, tell
from bot.rules.events import Event, Status
from bot.rules.registry import GAMES

# Each game's wording is in the module named after it, and registers itself.
for _module in ("shared", *GAMES):
    import_module(f"bot.cards.{_module}")


def status_line(status: Status, view: View) -> str:
    return f"**{name(status.who)}** {health(status, view)}"


def story(events: Iterable[Event], view: View) -> list[str]:
    statuses: dict[int, Status] = {}
    passages: list[Passage] = []
    asides: list[str] = []
    for event in events:
        if isinstance(event, Status):
            statuses[event.who.id] = event
        elif (passage := tell(event, view)).aside:
            asides += passage.lines
        else:
            if passages and passages[-1].prelude:
                passage.lines[:0] = passages.pop().lines
            passages.append(passage)
    lines = []
    for passage in passages:
        lines += [f"**{passage.headline}**", *passage.lines] if passage.headline else passage.lines
    for block in ([status_line(status, view) for status in statuses.values()], asides):
        if block:
            lines += ["", *block] if lines else block
    return lines
