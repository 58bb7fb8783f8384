"""A help topic as a card."""

from itertools import groupby

from bot.cards.card import Card
from bot.cards.help.topics import Topic, all_topics, find

INDEX = "Index"


def help_cards(typed: str | None) -> list[Card]:
    topics = find(typed) if typed and typed.strip() else all_topics()[:1]
    return [Card(_page(topic), private=True) for topic in topics]


def _page(topic: Topic) -> str:
    parts = [
        f"**{topic.label}**",
        topic.rule and f"**The game's rule**\n{topic.rule}",
        topic.ruling and "**Our ruling**\n" + "\n".join(f"> {line}" for line in topic.ruling.split("\n")),
        topic.text,
        *_contents(topic),
    ]
    return "\n\n".join(filter(None, parts))


def _contents(topic: Topic) -> list[str]:
    """The index lists everything, and a game's own page its rules."""
    if topic.name == INDEX:
        listing = [one for one in all_topics() if one is not topic]
    elif topic.name == topic.game:
        listing = [one for one in all_topics() if one.number and one.game == topic.game]
    else:
        return []
    return [
        f"**{shelf}:** " + ", ".join(f"{one.number}\xa0{one.name}".strip() for one in topics)
        for shelf, topics in groupby(listing, _shelf)
    ]


def _shelf(topic: Topic) -> str:
    return f"{topic.game or 'Table'} rules" if topic.number else "Guides"
