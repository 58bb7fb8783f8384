import csv
import io
import json
import random
from pathlib import Path

import pytest

from bot.files import Entry, read_entries, write_entries

FIXTURES = Path(__file__).parents[1] / "fixtures/imports"
FORMATS = ["json", "csv", "tsv"]
EXPORTED = [
    Entry("Meg", "Fencing Great, boxes 4", "fudge"),
    Entry('Renée "Red" d\'Or 🦜', "DEX 6; cutlass\npistol x2", "pyrates"),
    Entry("=Duke", "+1 Fencing"),
    Entry("@everyone", "", "fudge"),
]
PIECES = [*"=+-@'\",;|\\#*_`:{[ é＝", "<@12>", "@everyone", "👩‍🎨", "```", "Name", "sep=", "Meg", "4.0", "no"]


def awkward_entries(seed):
    dice = random.Random(seed)

    def text(pieces):
        return "".join(dice.choices(pieces, k=dice.randint(0, 6)))[:40].strip()

    return [
        Entry(text(PIECES) or "Meg", text([*PIECES, "\n", "\t"]), rules)
        for rules in (None, "fudge", "pyrates")
    ]


@pytest.mark.parametrize("format", FORMATS)
def test_files_exported_in_format_1_still_open(format):
    path = FIXTURES / f"export-1.{format}"
    assert read_entries(path.read_bytes(), path.name) == EXPORTED


def test_the_json_layout():
    assert json.loads(write_entries([Entry("Meg", "mook")], "json")) == {
        "format": 1,
        "entries": [{"name": "Meg", "rules": None, "sheet": "mook"}],
    }


@pytest.mark.parametrize("format", FORMATS)
def test_every_export_reads_back(format):
    for seed in range(1000):
        entries = awkward_entries(seed)
        assert read_entries(write_entries(entries, format), f"crew.{format}") == entries, seed


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("format", ["csv", "tsv"])
def test_no_cell_is_a_formula_whichever_separator_opens_it(format, separator):
    for seed in range(300):
        text = write_entries(awkward_entries(seed), format).decode("utf-8-sig")
        cells = [
            cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row
        ]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))], seed
