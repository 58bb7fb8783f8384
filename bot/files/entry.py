"""One character as a file holds it."""

import re
import unicodedata
from dataclasses import dataclass, field

from bot.refusal import Refusal


@dataclass(frozen=True)
class Entry:
    """`sheet` is not yet parsed. `where` is how the user would find the entry: "Row 4"."""

    name: str
    sheet: str
    rules: str | None = None
    where: str = field(default="", compare=False)


def tidy_entry(name: str, sheet: str, rules: str, where: str) -> Entry:
    name = re.sub(r"[\t\r\n\xa0]+", " ", name).strip()
    if not name:
        raise Refusal(f"{where} has no name. Give it one, or delete it.")
    rules = unicodedata.normalize("NFKC", rules).strip().removesuffix(".")
    return Entry(name, sheet.replace("\xa0", " ").strip(), rules.lower() or None, where)


def quote(text: str) -> str:
    """Quote enough of a file for the user to find the place."""
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'
