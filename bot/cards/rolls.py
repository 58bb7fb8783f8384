"""The cards of `/roll` and `/macro`."""

from collections.abc import Mapping

from bot.cards.card import SLATE, Button, Card, Style, button_id, paged
from bot.markup import escape
from bot.service.rolls import Request, Rolled

_ID = 100


def inline_id(request: Request) -> str | None:
    """A Roll again button that needs nothing stored, and so never expires, if the roll allows one."""
    whole = button_id("roll", request.dice.strip())
    plain = whole.isascii() and whole.isprintable() and len(whole) <= _ID
    return whole if plain and not (request.secret or request.macros) else None


def fresh(rolled: Rolled, note: int) -> list[Card]:
    request = rolled.request
    again = Button(inline_id(request) or button_id("reroll", note), "Roll again")
    if request.secret is None:
        return [Card(_told(rolled, "rolls"), [[again]])]
    own = opened(rolled, note, again)
    # The private card goes first: Discord lets anyone open the options of a command answered in public.
    return [own, _sealed(rolled, note)] if request.secret == "gm" else [own]


def opened(rolled: Rolled, note: int, *also: Button) -> Card:
    reveal = Button(button_id("reveal", note), "Reveal")
    return Card(_told(rolled, "rolls in secret"), [[*also, reveal]], private=True, colour=SLATE)


def revealed(rolled: Rolled, by: str) -> Card:
    return Card(f"{_told(rolled, 'rolled in secret')}\nRevealed by {escape(by)}.")


def _sealed(rolled: Rolled, note: int) -> Card:
    who = "this fight's GM" if rolled.fight else "anyone with Manage Channels or a role named GM"
    text = f"**{escape(rolled.roller)}** rolls in secret. They can open it, and so can {who}."
    return Card(text, [[Button(button_id("unseal", note), "Open", Style.MAIN)]], colour=SLATE)


def _told(rolled: Rolled, verb: str) -> str:
    return f"**{escape(rolled.roller)}** {verb}\n{rolled.result}"


def macro_saved(name: str, dice: str) -> Card:
    return Card(f"Saved {_macro(name, dice)}\nUse it with `/roll dice:{name}`, or in a sum.", private=True)


def macro_deleted(name: str) -> Card:
    return Card(f"Deleted the macro **{escape(name)}**.", private=True)


def macro_list(macros: Mapping[str, str]) -> list[Card]:
    lines = [_macro(name, dice) for name, dice in sorted(macros.items())]
    return paged(lines or ["You have no macros on this server. `/macro save` makes one."], private=True)


def _macro(name: str, dice: str) -> str:
    return f"**{escape(name)}**: {escape(' '.join(dice.split()))}"
