"""Parsing, rolling and rendering, against d20. Neither keeps what it has parsed."""

import time
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path

import d20

from benchmarks.compare import Row, compared, interleaved
from bot.client import system_die
from bot.dice.parser import parse
from bot.dice.render import render
from bot.dice.roller import roll_all

ROLLS = 3000


def _ours(text: str) -> str:
    return render(roll_all(parse(text), system_die))


def _theirs(text: str) -> str:
    # Allowing comments is what makes d20 skip its cache.
    return str(d20.roll(text, allow_comments=True))


async def _rate(roll: Callable[[str], str], text: str) -> float:
    start = time.perf_counter()
    for _ in range(ROLLS):
        roll(text)
    return ROLLS / (time.perf_counter() - start)


async def dice(_: Path, runs: int) -> AsyncIterator[Row]:
    for text in ("1d20+5", "4d6kh3", "8d6e6"):
        ours, theirs = await interleaved(runs, partial(_rate, _ours, text), partial(_rate, _theirs, text))
        yield compared(f"`{text}`", ours, theirs, "a second", least=3)
