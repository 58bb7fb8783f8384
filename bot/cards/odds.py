"""The cards of `/odds`."""

from collections.abc import Sequence

from bot.cards.card import Attachment, Card, clip, paged
from bot.odds.dice import Odds

_ALT = 1024


def odds_cards(odds: Odds, notes: Sequence[str] = (), *, public: bool, secret: bool = False) -> list[Card]:
    """`secret` overrules `public`."""
    why = ["Only you can see this, since it would give a hidden sheet away."] if public and secret else []
    cards = paged([*odds.lines, *notes, *why], private=secret or not public)
    cards[-1].file = Attachment("odds.png", odds.png, clip(odds.alt, _ALT))
    return cards
