"""A fight's log as a Markdown file."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from bot.cards.passage import View
from bot.cards.story import story
from bot.markup import escape
from bot.rules.events import Revealed, RoundBegan, SceneEnded, Started
from bot.service.history import Record, records_of
from bot.storage.channels import Line

ROOM = 9 * 2**20
"""Discord takes files of up to 10 MiB."""
_CUT = b"The start of this fight is left out, to fit Discord's limit on a file.\n\n"

# Users' own angle brackets are escaped, so this finds only the bot's mentions.
_MENTION = re.compile(r"<@([0-9]+)>")
_NOT_TYPED = ("answer", "button", "autopilot", "timeout", "channel deleted")


def chronicle(lines: list[Line], *, for_gm: bool, room: int = ROOM) -> bytes:
    records = records_of(lines)
    for record in records[:1]:
        # One press can end a fight and start the next. The ending is no part of this one.
        events = record.events or []
        del events[: next((n for n, event in enumerate(events) if isinstance(event, Started)), 0)]
    kept = [event for record in records if not record.undone for event in record.events or ()]
    view = View(for_gm, frozenset(event.who.id for event in kept if isinstance(event, Revealed)))
    title = next((event.title for event in kept if isinstance(event, Started)), "")
    users = {line.user_id: line.user_name for line in lines}
    text = _MENTION.sub(
        lambda found: escape(users.get(int(found[1]), "another member")), "\n\n".join(_blocks(records, view))
    )
    body = f"{text}\n".encode()
    if len(body) > room:
        body = _CUT + body[-room:].partition(b"\n\n")[2]
    return f"# {escape(title) or 'A fight'}\n\nTimes are UTC.\n\n".encode() + body


def _blocks(records: list[Record], view: View) -> Iterator[str]:
    scene = 1
    yield "## Round 1"
    for record in records:
        yield _entry(record, view)
        for event in () if record.undone else record.events or ():
            if isinstance(event, SceneEnded):
                scene += 1
                yield f"## Scene {scene}, round 1"
            elif isinstance(event, RoundBegan):
                yield f"## Scene {scene}, round {event.number}" if scene > 1 else f"## Round {event.number}"


def _entry(record: Record, view: View) -> str:
    line = record.line
    when = datetime.fromtimestamp(line.at, UTC).strftime("%Y-%m-%d %H:%M")
    command = line.command if line.command in _NOT_TYPED else f"`/{line.command}`"
    heading = " · ".join(filter(None, [when, escape(line.user_name), command]))
    told = ["This entry cannot be read."] if record.events is None else story(record.events, view)
    body = [f"> {text}  ".replace("\xa0", " ") if text else ">" for text in told]
    return "\n".join([f"~~{heading}~~ (undone)" if record.undone else heading, *body])
