"""Names and numbers as people type them on phones."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from bot.refusal import Refusal
from bot.rules import limits

T = TypeVar("T")

_QUOTES = str.maketrans("‘’‚‛`´ʼ“”„", "'''''''\"\"\"")
_DASHES = str.maketrans("−–—‐‑", "-----")
# Letters whose accent Unicode does not take apart.
_STROKES = str.maketrans("øłđı", "oldi")
_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")
# Controls, zero-width spaces and direction overrides. Joiners stay: emoji and some scripts need them.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_NUMBER = re.compile(r"[+-]? ?[0-9]{1,9}")


def one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", " ".join(text.split())).split())


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    straight = plain_dashes(one_line(name).translate(_QUOTES))
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", straight)).casefold().translate(_STROKES)


def clean_name(text: str, what: str = "A name") -> str:
    name = limits.short_enough(what, one_line(text), limits.NAME)
    if not fold(name).strip():
        raise Refusal(f"{what} cannot be blank. Type at least one letter.")
    return name


def clean_text(text: str, what: str) -> str:
    return limits.short_enough(what, one_line(text), limits.DESCRIPTION)


def quoted(text: str) -> str:
    text = one_line(text)
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def listed(names: Iterable[str], last: str = "and", most: int = 12) -> str:
    items = list(names)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def mentioned(text: str) -> int | None:
    found = _MENTION.fullmatch(text.strip())
    return int(found[1]) if found and int(found[1]) < 2**63 else None


def number_in(text: str) -> int | None:
    text = plain_dashes(text.strip())
    return int(text.replace(" ", "")) if _NUMBER.fullmatch(text) else None


def serial_number(name: str, stem: str) -> int | None:
    """2 for "Marine 2" of the Marines; None for anyone else."""
    start, _, number = fold(name).rpartition(" ")
    return int(number) if start == fold(stem) and number.isdecimal() else None


def match(text: str, choices: Mapping[str, T]) -> T | None:
    """An exact match, else a unique prefix, else None. An ambiguous prefix is refused."""
    wanted = fold(text)
    begun = []
    for name in choices:
        folded = fold(name)
        if folded == wanted:
            return choices[name]
        if wanted and folded.startswith(wanted):
            begun.append(name)
    if len(begun) > 1:
        raise Refusal(f"{quoted(text)} could be {listed(begun, 'or')}. Type more of the name.")
    return choices[begun[0]] if begun else None


def nearest(text: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    folded = {fold(name): name for name in names}
    close = get_close_matches(fold(text[:100]), folded, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None


def misspelt(text: str, names: Iterable[str]) -> str | None:
    """The name that this is surely a slip for. Slips keep their first letter: Cunning is not Running."""
    return nearest(text, (name for name in names if fold(name)[:1] == fold(text)[:1]), cutoff=0.75)


def suggestion(text: str, names: Iterable[str], otherwise: str) -> str:
    close = nearest(text, names)
    return f"Did you mean {close}?" if close else otherwise
