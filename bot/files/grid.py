"""Finds the table in a text: its separator, its heading row and the cells below."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.files.formulas import unguard
from bot.files.labels import Role, role_of
from bot.refusal import Refusal

_SEPARATORS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*\n', re.IGNORECASE)
_ROWS_SEARCHED = 100


@dataclass(frozen=True)
class Row:
    """`number` is the spreadsheet's: a cell with line breaks in it is still one row."""

    number: int
    cells: list[str]


@dataclass(frozen=True)
class _Header:
    separator: str
    row: int
    offset: int
    score: int
    width: int


def find_table(text: str, min_columns: int) -> list[Row]:
    """The heading row and the rows below it that are not empty; nothing if there is no heading row."""
    separators = _SEPARATORS
    if hint := _SEPARATOR_HINT.match(text):
        separators, text = hint[1] + separators, text[hint.end() :]
    headers = [
        header for mark in separators for header in _headers(text, mark) if header.width >= min_columns
    ]
    if not headers:
        return []
    header = max(headers, key=lambda header: (header.score, -header.offset, header.width))
    body = text[header.offset :]
    try:
        return _rows(body, header)
    except Refusal:
        # Columns lined up by hand leave spaces after closing quotes, which csv will not have.
        return _rows(re.sub(rf'" +(?={re.escape(header.separator)}|\n|\Z)', '"', body), header)


def _headers(text: str, separator: str) -> Iterator[_Header]:
    """Rows that could be the headings. A title can mention a name too, so each is scored."""
    stream = io.StringIO(text)
    offset = 0
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(islice(reader, _ROWS_SEARCHED), 1):
            labels = [cell.strip().lower() for cell in cells if cell.strip()]
            # "Name;Sheet" read with commas is one cell, and no heading.
            roles = {role_of(label) for label in labels if not re.search(r"[,;\t|]", label)}
            if Role.NAME in roles:
                score = (len(labels) > 1) * 2 + ("name" in labels) + bool(roles & {Role.LIST, Role.RULES})
                yield _Header(separator, number, offset, score, len(labels))
            offset = stream.tell()
    except csv.Error:
        return


def _rows(body: str, header: _Header) -> list[Row]:
    rows = []
    number = header.row
    try:
        # Strict, or one stray quote would swallow the rows below it.
        for cells in csv.reader(
            io.StringIO(body), delimiter=header.separator, skipinitialspace=True, strict=True
        ):
            cells = [unguard(cell.strip()) for cell in cells]
            is_ruler = all(re.fullmatch(r":?-{2,}:?|:-:?|-:|", cell) for cell in cells)
            if any(cells) and not (is_ruler and header.separator == "|"):
                rows.append(Row(number, cells))
            number += 1
    except csv.Error:
        raise Refusal(
            f"Row {number} has a quotation mark that does not close at the end of its cell, or a cell "
            'far too long. Put the whole cell in quotes and double any inside it: """Red"" Meg".'
        ) from None
    return rows
