"""Reads a table with a row for each character."""

import re
from dataclasses import dataclass

from bot.files.cells import is_blank, refuse_error, trait
from bot.files.entry import Entry, quote, tidy_entry
from bot.files.grid import Row
from bot.files.labels import Role, role_of
from bot.refusal import Refusal


@dataclass(frozen=True)
class _Column:
    heading: str
    role: Role


def read_table(rows: list[Row]) -> list[Entry]:
    header, *body = rows
    # Tables pasted one under another repeat their headings.
    body = [row for row in body if _folded(row) != _folded(header)]
    columns = _columns(header, body)
    entries = [_entry(row, columns) for row in body]
    if len(entries) > 1:
        _refuse_footer(body, entries[-1], columns)
    return entries


def _folded(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.cells if cell]


def _columns(header: Row, body: list[Row]) -> dict[int, _Column]:
    columns = {
        index: _Column(" ".join(cell.split()).removesuffix(":"), role_of(cell))
        for index, cell in enumerate(header.cells)
        if cell
    }
    if 0 not in columns and all(row.cells[0].isdigit() for row in body):
        columns[0] = _Column("", Role.NOTE)  # Row numbers.
    _check_headings(list(columns.values()), f"Row {header.number}")
    return columns


def _check_headings(columns: list[_Column], where: str) -> None:
    seen: dict[Role | str, _Column] = {}
    for column in columns:
        if column.role in (Role.LIST, Role.NOTE):
            continue
        first = seen.setdefault(
            column.heading.casefold() if column.role is Role.TRAIT else column.role, column
        )
        if first is not column:
            raise Refusal(
                f"{where}: the columns {quote(first.heading)} and {quote(column.heading)} mean the same. "
                'Delete one, or head it "Notes" to have it left out.'
            )
        if re.fullmatch(r"(skill )?(level|rating|value)[ \d]*", column.heading, re.IGNORECASE):
            raise Refusal(
                f"{where}: the column {quote(column.heading)} does not say which trait it is for. Head it "
                'with the trait, write levels beside their skills ("Fencing 2"), or head it "Notes".'
            )
    roles = {column.role for column in columns}
    if Role.NOTE in roles and not roles & {Role.LIST, Role.TRAIT}:
        raise Refusal(f'{where}: no column holds traits, and notes are left out. Head the traits "Sheet".')


def _entry(row: Row, columns: dict[int, _Column]) -> Entry:
    where = f"Row {row.number}"
    name = rules = ""
    traits = []
    for index, cell in enumerate(row.cells):
        if not cell:
            continue
        column = columns.get(index)
        if column is None:
            raise Refusal(
                f"{where} has {quote(cell)} in a column with no heading. Give the column one or, if this "
                "belongs to the cell before it, put that whole cell between double quotes."
            )
        if column.role is Role.NOTE:
            continue
        refuse_error(column.heading, cell, where)
        if column.role is Role.NAME:
            name = cell
        elif is_blank(cell) and column.heading.lower() != "sheet":  # An exported sheet comes back as it was.
            continue
        elif column.role is Role.RULES:
            rules = cell
        else:
            traits.append(cell if column.role is Role.LIST else trait(column.heading, cell, where))
    return tidy_entry(name, ", ".join(traits), rules, where)


def _refuse_footer(body: list[Row], last: Entry, columns: dict[int, _Column]) -> None:
    """A line of totals or a closing remark would otherwise become a character."""
    has_levels = any(column.role is Role.TRAIT for column in columns.values())
    is_total = has_levels and re.fullmatch(r"(grand )?(totals?|sum|average):?", last.name, re.IGNORECASE)
    is_apart = body[-1].number - body[-2].number > 1
    if is_total or (is_apart and not last.sheet and not last.rules):
        raise Refusal(
            f"{last.where}, {quote(last.name)}, looks like a total or a footnote. Delete it or, if it is a "
            "character, move it up among the others."
        )
