"""A fight's log as a Markdown file."""

import re
from datetime import UTC, datetime

from bot.cards.passage import View
from bot.cards.story import story
from bot.markup import escape
from bot.rules.events import Revealed, RoundBegan, Started
from bot.service.history import Record, records_of
from bot.storage.channels import Line

# Users' own angle brackets are escaped, so this finds only the bot's mentions.
_MENTION = re.compile(r"<@([0-9]+)>")
_NOT_TYPED = ("answer", "button", "autopilot", "timeout", "channel deleted")


def chronicle(lines: list[Line], *, for_gm: bool) -> bytes:
    records = records_of(lines)
    kept = [event for record in records if not record.undone for event in record.events or ()]
    view = View(for_gm, frozenset(event.who.id for event in kept if isinstance(event, Revealed)))
    title = next((event.title for event in kept if isinstance(event, Started)), "")
    users = {line.user_id: line.user_name for line in lines}
    blocks = [f"# {escape(title) or 'A fight'}", "Times are UTC.", "## Round 1"]
    for record in records:
        blocks.append(_entry(record, view))
        if not record.undone:
            blocks += [
                f"## Round {event.number}" for event in record.events or () if isinstance(event, RoundBegan)
            ]
    text = _MENTION.sub(lambda found: escape(users.get(int(found[1]), "another member")), "\n\n".join(blocks))
    return (text + "\n").encode()


def _entry(record: Record, view: View) -> str:
    line = record.line
    when = datetime.fromtimestamp(line.at, UTC).strftime("%Y-%m-%d %H:%M")
    command = line.command if line.command in _NOT_TYPED else f"`/{line.command}`"
    heading = " · ".join(filter(None, [when, escape(line.user_name), command]))
    told = ["This entry cannot be read."] if record.events is None else story(record.events, view)
    body = [f"> {text}  ".replace("\xa0", " ") if text else ">" for text in told]
    return "\n".join([f"~~{heading}~~ (undone)" if record.undone else heading, *body])
