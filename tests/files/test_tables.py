import csv
import io
from pathlib import Path

import pytest

from bot.files import Entry, read_entries
from bot.refusal import Refusal

CLEAN = (Path(__file__).parents[1] / "fixtures/imports/traits.csv").read_text("utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
CREW = [
    Entry("Meg", "Fencing Great, brawler", "fudge"),
    Entry("Renée d'Or", "Melee 4, Navigation 3 (Wits), pistol 2, cutlass, harpoon (damage 3)", "pyrates"),
    Entry("The Duke", "Fencing -1, rapier", "fudge"),
]


def saved(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def read(text, filename="crew.csv"):
    return read_entries(text.encode(), filename)


SAME = {
    "clean": CLEAN,
    "semicolons": saved(ROWS, delimiter=";"),
    "tabs": saved(ROWS, delimiter="\t"),
    "all quoted": saved(ROWS, quoting=csv.QUOTE_ALL),
    "separator hint": "sep=:\n" + saved(ROWS, delimiter=":"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "title": "The crew, by name\nNPC,March\n\n" + CLEAN,
    "title with commas over semicolons": "Crew, name, rank\n" + saved(ROWS, delimiter=";"),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": saved(["", *row[:2], "", *row[2:], ""] for row in ROWS),
    "row numbers": saved([number or "", *row] for number, row in enumerate(ROWS)),
    "short row": CLEAN.replace("yes,", "yes"),
    "padding": CLEAN.replace(",", " , ").replace("cutlass ,  ", "cutlass, ").replace("\n", " \n"),
    "repeated header": CLEAN.replace("The Duke", ",".join(ROWS[0]) + "\nThe Duke"),
    "letter case": CLEAN.replace("Name,Rules", "NAME,rules").replace("fudge", "Fudge"),
    "tick boxes": CLEAN.replace("yes", "TRUE").replace("no", "FALSE"),
    "crosses": CLEAN.replace("yes", "X").replace("no", "-"),
    "German tick boxes": CLEAN.replace("yes", "WAHR").replace("no", "FALSCH"),
    "number formats": CLEAN.replace("4,3,2", '4.0,"3,00",2E+00').replace("-1", "−1"),
    "full width": CLEAN.replace("(Wits)", "（Wits）").replace("4", "４"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "".join(f"| {' | '.join(row)} |\n" for row in [ROWS[0], ["---"] * 9, *ROWS[1:]]),
}


@pytest.mark.parametrize("filename", ["crew.csv", "message.txt"])
@pytest.mark.parametrize("form", SAME)
def test_every_ordinary_form_reads_as_the_clean_file(form, filename):
    assert read(SAME[form], filename) == CREW


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert read_entries(CLEAN.encode(encoding), "crew.csv") == CREW


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    entries = read('sep=,\nCrew\n\nName,Sheet\nMeg,"Fencing Great\nbrawler"\n\nDuke,mook\n')
    assert [entry.where for entry in entries] == ["Row 4", "Row 6"]


def test_zero_is_a_level_and_a_bare_name_is_a_character():
    assert read("Name,Fencing\nMeg,0\nBob,\n") == [Entry("Meg", "Fencing 0"), Entry("Bob", "")]


def test_list_columns_are_joined_and_notes_left_out():
    text = 'Character,Skills,Notes,Weapon 1,Weapon 2\nMeg,Melee 4; Dodge 2,"Tall, grim",axe,knife'
    assert read(text) == [Entry("Meg", "Melee 4; Dodge 2, axe, knife")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Meg,Fencing Great", 'No column is headed "Name"'),
        ("Name,Sheet\n", "no characters"),
        ("Name,Sheet\nMeg,mook\n,brawler", "Row 3 has no name"),
        ("Name,Sheet\nMeg,Fencing Great, boxes 4", 'Row 2 has "boxes 4" in a column with no heading'),
        ('Name,Sheet\nMeg,"Fencing Great\nDuke,mook', "Row 2 has a quotation mark"),
        ('Name,Sheet\nMeg,"Fencing Great\nDuke,"mook"', "Row 2 has a quotation mark"),
        ("Name,Character,Sheet\nSam,Meg,mook", '"Name" and "Character" mean the same'),
        ("Name,Melee,melee\nMeg,1,2", '"Melee" and "melee" mean the same'),
        ("Name,Skill,Level\nMeg,Fencing,2", '"Level" does not say which trait'),
        ("Name,Description\nMeg,Fencing Great", "no column holds traits"),
        ('Name,"Melee, Dodge"\nMeg,2', "more than one trait"),
        ("Name,Melee\nMeg,#REF!", "Row 2 has the spreadsheet error #REF!"),
        ("Name;Melee\nMeg;2,5", 'Row 2 has "2,5" under "Melee"'),
        ("Name,Melee\nMeg,(1)", r'Row 2 has "\(1\)" under "Melee"'),
        ("Name,Melee\nMeg,3-Apr", 'Row 2 has "3-Apr" under "Melee"'),
        ("Name,Melee\nMeg,2\nTotal,2", 'Row 3, "Total", looks like a total'),
        ("Name,Melee\nMeg,2\n\nSaved in May,", 'Row 4, "Saved in May", looks like'),
        ("Name,Sheet\nRenée,mook\nRENEE,mook", 'Row 3 repeats the name "RENEE" from row 2'),
    ],
)
def test_refusals_name_the_place_and_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_one_name_may_be_used_in_each_game():
    assert [entry.rules for entry in read("Name,Game\nMeg,fudge\nMeg,pyrates")] == ["fudge", "pyrates"]
