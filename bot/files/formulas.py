"""Keeps exported cells from running as spreadsheet formulas, reversibly."""

import re

# A spreadsheet set to another separator splits cells elsewhere, so each such place is guarded too.
_CELL_START = r"(?:^|(?<=[,;\t\r\n]))"
# Apostrophes already there are looked past, so that taking one off always restores the text.
_FORMULA = r"""(?=['" ]*[-=+@＝＋－＠])"""


def guard(cell: str) -> str:
    return re.sub(_CELL_START + _FORMULA, "'", cell)


def unguard(cell: str) -> str:
    return re.sub(_CELL_START + "'" + _FORMULA, "", cell)
