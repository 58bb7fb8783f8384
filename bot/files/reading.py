"""Tells which kind of file this is, and checks what holds for every kind."""

import re
import unicodedata

from bot.files.blocks import read_blocks
from bot.files.decoding import decode
from bot.files.document import read_document
from bot.files.entry import Entry, quote
from bot.files.grid import find_table
from bot.files.table import read_table
from bot.refusal import Refusal

MAX_BYTES = 256 * 1024

_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')
_FENCE = re.compile(r"^```[a-z]* *$", re.MULTILINE)


def read_entries(data: bytes, filename: str) -> list[Entry]:
    """Every character in the file, at least one; or a Refusal. Content counts for more than the name."""
    if len(data) > MAX_BYTES:
        raise Refusal(
            f"The file is over the limit of {MAX_BYTES // 1024} KiB. Split it and import each part."
        )
    # Text copied from a chat comes wrapped in a code fence. Its lines stay, to keep the numbering.
    text = _FENCE.sub("", decode(data))
    if not text.strip():
        raise Refusal("The file is empty. Save it again with at least one character in it.")
    entries = _read(text, filename.lower())
    if not entries:
        raise Refusal("The file has no characters in it. Add at least one, with a name and traits.")
    _refuse_duplicates(entries)
    return entries


def _read(text: str, filename: str) -> list[Entry]:
    if _JSON.match(text):
        return read_document(text)
    is_spreadsheet = filename.endswith((".csv", ".tsv", ".tab"))
    if rows := find_table(text, min_columns=1 if is_spreadsheet else 2):
        return read_table(rows)
    if is_spreadsheet:
        raise Refusal(
            'No column is headed "Name". Put a row of headings, such as Name and Sheet, above the '
            "characters, who take a row each. If the file holds stat blocks, rename it to end in .txt."
        )
    if filename.endswith(".json") or text.lstrip().startswith("{"):
        return read_document(text)
    return read_blocks(text)


def _refuse_duplicates(entries: list[Entry]) -> None:
    seen: dict[tuple[str, str | None], Entry] = {}
    for entry in entries:
        first = seen.setdefault((_fold(entry.name), entry.rules), entry)
        if first is not entry:
            raise Refusal(
                f"{entry.where} repeats the name {quote(entry.name)} from {first.where.lower()}. "
                "Rename or delete one of them."
            )


def _fold(name: str) -> str:
    """Commands cannot tell apart names that differ only in case, accents or curly quotes."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(bare.translate(str.maketrans("‘’“”", "''\"\"")).split())
