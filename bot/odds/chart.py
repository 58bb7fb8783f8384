"""Draws chances as PNG charts. Import this only inside a job: it brings Pillow with it.

A chart is an opaque card, so it reads the same on Discord's dark and light themes. It is drawn to be
legible at half its size, which is a phone's width. Solid against hollow, never colour, carries meaning.
"""

import io
import math
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.odds.percent import percent

WIDTH = 800
_MARGIN = 28
_INNER = WIDTH - 2 * _MARGIN
_CARD, _GRID, _TEXT, _QUIET, _SOLID, _HOLLOW = (
    "#23262e",
    "#434855",
    "#f5f6f8",
    "#bcc2cf",
    "#f2b841",
    "#9fb0cc",
)
_SMALL, _BODY, _TITLE = 24, 30, 38
# Pillow's own font has little beyond ASCII.
_PLAIN = str.maketrans(
    dict.fromkeys("−–—", "-") | {"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "’": "'", "“": '"', "”": '"'}
)


class Bar(NamedTuple):
    """A chance from 0 to 1, drawn solid if `strong` and hollow if not."""

    label: str
    chance: float
    strong: bool = True


def columns(title: str, bars: Sequence[Bar], *, subtitle: str = "", note: str = "") -> bytes:
    """Upright columns for a distribution: from 1 to about 50 of them."""
    card = _Card(title, subtitle, 400, note)
    top, base = card.top + 36, card.top + 356
    peak = max(bar.chance for bar in bars) or 1.0
    figures = [percent(bar.chance).removesuffix("%") for bar in bars]
    labelled = max(map(_length, figures)) + 6 <= _INNER / len(bars)
    left = _MARGIN if labelled else _MARGIN + 72
    if labelled:
        card.write((WIDTH - _MARGIN, card.top - 12), "chance, %", _SMALL, _QUIET, "rs")
    else:
        tick = next(t for t in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25) if peak / t <= 5)
        peak = math.ceil(peak / tick - 1e-9) * tick
        for index in range(round(peak / tick) + 1):
            y = base - (base - top) * index * tick / peak
            card.draw.line((left, y, WIDTH - _MARGIN, y), _GRID, 2)
            card.write((left - 10, y), f"{index * tick * 100:g}%", _SMALL, _QUIET, "rm")
    slot = min((WIDTH - _MARGIN - left) / len(bars), 150)
    left += round(WIDTH - _MARGIN - left - slot * len(bars)) // 2
    every = math.ceil((max(_length(bar.label) for bar in bars) + 16) / slot)
    for index, bar in enumerate(bars):
        x, y = left + slot * (index + 0.5), base - (base - top) * bar.chance / peak
        if bar.chance:
            card.bar((x - slot * 0.4, min(y, base - 3), x + slot * 0.4, base), bar.strong)
        if labelled:
            card.write((x, y - 10), figures[index], _SMALL, _TEXT, "ms")
        if index % every == 0:
            half = _length(bar.label) / 2
            card.draw.line((x, base, x, base + 7), _QUIET, 2)
            if half < x < WIDTH - half:
                card.write((x, base + 34), bar.label, _SMALL, _TEXT, "ms")
    card.draw.line((left, base, left + slot * len(bars), base), _QUIET, 2)
    return _png(card.image)


def rows(title: str, bars: Sequence[Bar], *, subtitle: str = "", note: str = "") -> bytes:
    """Labelled horizontal bars, such as win, tie and lose, each on a track that stands for 100%."""
    pitch = 56
    card = _Card(title, subtitle, pitch * len(bars), note)
    names = min(max((_length(bar.label, _BODY) for bar in bars), default=0), 300)
    left, right = _MARGIN + names + 18, WIDTH - _MARGIN - 122
    for index, bar in enumerate(bars):
        y = card.top + pitch * (index + 0.5)
        card.write((_MARGIN, y), _fit(bar.label, _BODY, names), _BODY, _TEXT, "lm")
        card.draw.rectangle((left, y - 18, right, y + 18), _GRID)
        if bar.chance:
            card.bar((left, y - 18, left + max(3, (right - left) * bar.chance), y + 18), bar.strong)
        card.write((WIDTH - _MARGIN, y), percent(bar.chance), _BODY, _TEXT, "rm")
    return _png(card.image)


def stack(charts: Sequence[bytes]) -> bytes:
    """Several charts as one picture, top to bottom."""
    if len(charts) == 1:
        return charts[0]
    images = [Image.open(io.BytesIO(chart)) for chart in charts]
    whole = Image.new("RGB", (WIDTH, sum(image.height for image in images)))
    y = 0
    for image in images:
        whole.paste(image, (0, y))
        y += image.height
    return _png(whole)


class _Card:
    """A heading, `height` pixels of room from `top` down, and a note."""

    def __init__(self, title: str, subtitle: str, height: int, note: str) -> None:
        self.top = 132 if subtitle else 88
        notes = _wrap(note)
        bottom = self.top + height + 30 * len(notes) + _MARGIN
        self.image = Image.new("RGB", (WIDTH, bottom), _CARD)
        self.draw = ImageDraw.Draw(self.image)
        self.draw.rectangle((0, 0, WIDTH - 1, bottom - 1), outline=_GRID, width=2)
        self.write((_MARGIN, 60), _fit(title, _TITLE, _INNER), _TITLE, _TEXT)
        self.write((_MARGIN, 106), _fit(subtitle, _BODY, _INNER - 130), _BODY, _SOLID)
        for index, line in enumerate(notes, 1):
            self.write((_MARGIN, self.top + height + 30 * index), line, _SMALL, _QUIET)

    def write(self, at: tuple[float, float], text: str, size: int, colour: str, anchor: str = "ls") -> None:
        self.draw.text(at, _drawable(text), colour, _font(size), anchor)

    def bar(self, box: tuple[float, float, float, float], strong: bool) -> None:
        self.draw.rectangle(box, _SOLID if strong else _CARD, _SOLID if strong else _HOLLOW, 2)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _drawable(text: str) -> str:
    letters = unicodedata.normalize("NFKD", " ".join(text.split()).translate(_PLAIN))
    return "".join(c if c.isascii() or c == "·" else "?" for c in letters if not unicodedata.combining(c))


def _length(text: str, size: int = _SMALL) -> float:
    return float(_font(size).getlength(_drawable(text)))


def _fit(text: str, size: int, room: float) -> str:
    if _length(text, size) <= room:
        return text
    while text and _length(text + "...", size) > room:
        text = text[:-1]
    return text + "..."


def _wrap(text: str) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and _length(f"{lines[-1]} {word}") <= _INNER:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()
