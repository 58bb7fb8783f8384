"""A message as the bot means it, and Discord's limits on one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

PAGE = 3900
"""What one embed's description holds, with room to spare for a prompt's question."""
LABEL = 80
ROW = 5
MENU = 25

BRASS, CRIMSON, SLATE = 0xC9A227, 0xB03A2E, 0x7F8C9A


class Style(IntEnum):
    MAIN = 1
    PLAIN = 2
    CHOSEN = 3
    DANGER = 4


@dataclass(slots=True)
class Button:
    id: str
    label: str
    style: Style = Style.PLAIN


@dataclass(slots=True)
class Menu:
    """Choosing an option is the same as pressing it as a button."""

    placeholder: str
    options: list[Button]


Row = list[Button] | Menu


@dataclass(slots=True)
class Attachment:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(slots=True)
class Card:
    text: str
    rows: list[Row] = field(default_factory=list)
    private: bool = False
    colour: int = BRASS
    more: str = ""
    """A second embed."""
    ping: Sequence[int] = ()
    ping_text: str = ""
    file: Attachment | None = None
    """A PNG is shown inside the embed."""
    prompt: int | None = None
    """The prompt whose buttons these are, so that they can be taken away."""


def button_id(kind: str, *parts: object) -> str:
    return ":".join([kind, *("" if part is None else str(part) for part in parts)])


def size(text: str) -> int:
    """Counted the less generous way, with an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    cut = text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    return cut.rstrip("\\") + "…"


def pages(lines: Iterable[str], limit: int = PAGE) -> list[str]:
    """Whole lines, in as few pages as will hold them."""
    lines = list(lines)
    if size(whole := "\n".join(lines)) <= limit:
        return [whole.strip()]
    full: list[list[str]] = [[]]
    room = limit
    for line in lines:
        needed = size(line) + 1
        if needed > room and full[-1]:
            full.append([])
            room = limit
        full[-1].append(line if needed <= limit else clip(line, limit))
        room -= needed
    return ["\n".join(page).strip() for page in full]


def paged(lines: Iterable[str], *, private: bool = False) -> list[Card]:
    return [Card(page, private=private) for page in pages(lines)]


def in_rows(buttons: list[Button]) -> list[Row]:
    return [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)]


def pick_one(placeholder: str, buttons: list[Button], most_buttons: int = ROW) -> list[Row]:
    """Buttons while they are few; menus after that."""
    if len(buttons) <= most_buttons:
        return in_rows(buttons)
    return [Menu(placeholder, buttons[start : start + MENU]) for start in range(0, len(buttons), MENU)]
