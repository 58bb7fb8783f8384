"""P11: the five-row wound track."""

from msgspec import Struct

from bot.rules.pyrates.tables import BOXES, HURT, KO, SCRATCH, VERY_HURT


class Wound(Struct, frozen=True, array_like=True, order=True):
    row: int
    dealt_as: int


def counts(wounds: list[Wound]) -> list[int]:
    marked = [0] * len(BOXES)
    for wound in wounds:
        marked[wound.row] += 1
    return marked


def row_for(wounds: list[Wound], level: int) -> int | None:
    """A wound whose row is full moves up. Past K.O. there is nowhere to go."""
    marked = counts(wounds)
    return next((row for row in range(level, KO + 1) if marked[row] < BOXES[row]), None)


def worst_row(wounds: list[Wound]) -> int:
    return max((wound.row for wound in wounds), default=SCRATCH)


def penalty(wounds: list[Wound]) -> int:
    worst = worst_row(wounds)
    return -2 if worst >= VERY_HURT else -1 if worst == HURT else 0


def healed(wounds: list[Wound], what: str) -> list[Wound]:
    if what == "minor":
        return [wound for wound in wounds if wound.dealt_as != SCRATCH]
    return sorted(wounds)[:-1] if what == "serious" else []
