"""Turns a cell under a trait's heading into that trait as a sheet writes it."""

import re
import unicodedata

from bot.files.entry import quote
from bot.refusal import Refusal

# A spreadsheet saves its tick boxes in its own language.
_YES = {"yes", "y", "x", "true", "✓", "✔", "✔️", "✅", "☑", "wahr", "vrai", "verdadero", "vero", "waar"}
_NO = {"no", "n", "false", "☐", "falsch", "faux", "falso", "onwaar"}
_NOTHING = {"-", "–", "—", "none", "n/a", "na", "null", "nan"}
_ERROR = re.compile(r"#(N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!|NAME\?)")
# Three zeros are left alone: "1,000" may be a thousand.
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]+)(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](\.[0-9]+)?[eE]\+?0?[0-9]")
# The last part is "about 2" or "Very Good", whose first word would end up in the trait's name.
_UNCLEAR = re.compile(r"[,;\n]|^=|\d[./:-]\d|^\(\d+\)$|^\d+-[A-Za-z]{3}$|^[^\W\d]{2,} +\w")


def is_blank(cell: str) -> bool:
    return cell.casefold() in _NO or cell.casefold() in _NOTHING


def refuse_error(heading: str, cell: str, where: str) -> None:
    if _ERROR.fullmatch(cell):
        raise Refusal(f"{where} has the spreadsheet error {cell} under {quote(heading)}. Type the value in.")


def trait(heading: str, cell: str, where: str) -> str:
    heading, cell = (unicodedata.normalize("NFKC", text) for text in (heading, cell))
    if re.search("[,;]", heading):
        raise Refusal(
            f"{where}: the heading {quote(heading)} names more than one trait. Give each its own column, "
            'or head a column of lists "Traits".'
        )
    if heading.isupper() and len(heading) > 3:
        heading = heading.lower()  # The capitals are the heading's style, not the trait's spelling.
    if cell.casefold() in _YES:
        return heading
    level = re.sub("[−–]", "-", cell)
    if number := _WHOLE_NUMBER.fullmatch(level.removeprefix("'")):
        level = number[1]
    elif _SCIENTIFIC.fullmatch(level) and float(level).is_integer():
        level = str(int(float(level)))
    elif _UNCLEAR.search(level):
        raise Refusal(
            f"{where} has {quote(cell)} under {quote(heading)}, where one level, a whole number, yes or no "
            'belongs. Correct it, or head the column "Traits" if it lists traits, or "Notes" to leave it out.'
        )
    # A 3 under "Navigation (Wits)" is "Navigation 3 (Wits)".
    name, bracket, remark = heading.partition("(")
    return f"{name.strip()} {level} {bracket}{remark}".strip()
