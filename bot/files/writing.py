"""Entries to a file that reads back the same."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Literal

from bot.files.document import VERSION
from bot.files.entry import Entry
from bot.files.formulas import guard

Format = Literal["json", "csv", "tsv"]


def write_entries(entries: Iterable[Entry], format: Format) -> bytes:
    if format == "json":
        items = [{"name": entry.name, "rules": entry.rules, "sheet": entry.sheet} for entry in entries]
        return (
            json.dumps({"format": VERSION, "entries": items}, ensure_ascii=False, indent=2) + "\n"
        ).encode()
    out = io.StringIO()
    writer = csv.writer(out, delimiter={"csv": ",", "tsv": "\t"}[format])
    writer.writerow(["name", "rules", "sheet"])
    for entry in entries:
        writer.writerow(guard(cell.strip()) for cell in (entry.name, entry.rules or "", entry.sheet))
    # Without the byte-order mark Excel garbles accents and emoji.
    return out.getvalue().encode("utf-8-sig")
