"""Files in and out, through the commands and both games' own sheet parsers."""

import csv
import io
import json

import pytest

from bot.files import MAX_BYTES
from bot.rules import limits
from tests.campaign.shelves import everything, exported

COMMANDS = ["character", "bestiary"]
SHEETS = {
    "fudge": {
        "Meg": "Fencing Great, Acrobatics Good, rapier, boxes 4, brawler",
        "Renée d'Or": "Fencing Mediocre, night vision",
    },
    "pyrates": {
        "Anne": "Dexterity 6, Melee 4, Navigation 3 (Wits), pistol x2, harpoon (damage 3), initiative +1",
        "Renée d'Or": "Melee 2, club, mook",
    },
}
A_COLUMN_A_TRAIT = {
    "fudge": [
        ["Name", "Fencing", "Acrobatics", "Boxes", "Brawler", "Night vision", "Weapons"],
        ["Meg", "Great", "+1", "4", "yes", "no", "rapier"],
        ["Renée d'Or", "-1", "", "", "0", "TRUE", ""],
    ],
    "pyrates": [
        ["Name", "DEX", "Melee", "Navigation (Wits)", "Pistol", "Initiative", "Mook", "Weapons"],
        ["Anne", "6", "4.0", "3", "2", "1", "", "harpoon (damage 3)"],
        ["Renée d'Or", "-", "2", "", "0", "0", "x", "club"],
    ],
}


def spreadsheet(rows, separator=",", encoding="utf-8", **style):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **style).writerows(rows)
    return out.getvalue().encode(encoding)


def saved_as(rows):
    header, *body = rows
    blank = [""] * len(header)
    return {
        "clean.csv": spreadsheet(rows, lineterminator="\n"),
        "semicolons.csv": spreadsheet(rows, ";", "cp1252"),
        "tabs.tsv": spreadsheet(rows, "\t"),
        "unicode text.txt": spreadsheet(rows, "\t", "utf-16"),
        "bom.csv": spreadsheet(rows, encoding="utf-8-sig", quoting=csv.QUOTE_ALL),
        "title.csv": spreadsheet([["The crew, 1721", *blank[1:]], blank, *rows]),
        "empty rows.csv": spreadsheet([header, blank, body[0], [], *body[1:], blank]),
        "empty column.csv": spreadsheet([["", *row, ""] for row in rows]),
        "UPPER.CSV": spreadsheet([[cell.upper() for cell in header], *body]),
        "lower.csv": spreadsheet([[cell.lower() for cell in header], *body]),
    }


def files_for(game):
    sheets = SHEETS[game].items()
    yield from saved_as([["Name", "Sheet"], *map(list, sheets)]).items()
    yield from saved_as(A_COLUMN_A_TRAIT[game]).items()
    yield "blocks.txt", "\r\n\r\n".join(f"{name}\r\n{sheet}" for name, sheet in sheets).encode("utf-8-sig")
    yield "lines.txt", "\n".join(f"{name}: {sheet}" for name, sheet in sheets).encode("cp1252")
    bullets = (f"## {name}\n- " + sheet.replace(", ", "\n- ") for name, sheet in sheets)
    yield "notes.md", "\n\n".join(["# The crew", *bullets]).encode()
    yield "crew.json", json.dumps([{"Name": name, "Sheet": sheet} for name, sheet in sheets]).encode("utf-16")


def numbered(count, stem="Guard"):
    return "many.csv", spreadsheet([["Name", "Sheet"], *([f"{stem} {n}", "mook"] for n in range(count))])


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize("command", COMMANDS)
async def test_every_ordinary_variant_gives_the_clean_result(table, command, game):
    for number, file in enumerate(files_for(game)):
        who = f"user{number}"
        assert (await table.do(who, f"/{command} import", file=file)).private
        wanted = {name: (game, sheet) for name, sheet in SHEETS[game].items()}
        assert await exported(table, who, command) == wanted, file
        for name in wanted if command == "bestiary" else ():
            await table.do(who, "/bestiary delete", name=name)


async def test_a_sheet_for_either_game_follows_its_file_and_failing_that_the_channel(table):
    await table.do("gm", "/encounter start rules:pyrates")
    mixed = b"Meg: Fencing Great\nAnne: DEX 6\nBob: Melee 2"
    await table.do("gm", "/character import", file=("mixed.txt", mixed))
    await table.do("gm", "/character import", file=("fudge.txt", b"Duke: Fencing Good\nPage: Melee 2"))
    games = {name: rules for name, (rules, _) in (await exported(table, "gm", "character")).items()}
    assert games == {"Meg": "fudge", "Anne": "pyrates", "Bob": "pyrates", "Duke": "fudge", "Page": "fudge"}


@pytest.mark.parametrize("command", COMMANDS)
async def test_a_bad_row_is_named_and_nothing_is_imported(table, command):
    await table.do("gm", f"/{command} import", file=("first.txt", b"Meg: Fencing Poor"))
    before = await everything(table)
    for row, cause in [
        (["Bob", "", "Fencing Graet"], "Did you mean Fencing Great?"),
        (["Bob", "", "DEX 6, Mele 4"], "Did you mean Melee 4?"),
        (["Bob", "pyrates", "Melee 100"], "from -99 to 99"),
        (["Bob", "gurps", "mook"], "fudge or pyrates"),
        (["B" * 41, "", "mook"], "at most 40"),
        (["Bob", "", "mook, " * 300], "at most 1,500"),
        (["", "", "mook"], "has no name"),
        (["MEG", "fudge", "mook"], "twice"),
        (["Bob", "", "#REF!"], "spreadsheet error"),
    ]:
        rows = [["Crew"], ["Name", "Rules", "Sheet"], ["Meg", "", "Fencing Great"], row, ["Cy", "", "mook"]]
        reply = await table.refused("gm", f"/{command} import", file=("crew.csv", spreadsheet(rows)))
        assert reply.text.startswith("Row 4") and cause in reply and "Nothing was imported." in reply
        assert await everything(table) == before


@pytest.mark.parametrize("cell", ["about 2", "Very Good"])
async def test_a_word_before_a_level_does_not_become_part_of_the_skills_name(table, cell):
    file = ("crew.csv", spreadsheet([["Name", "Fencing"], ["Meg", cell]]))
    assert f'Row 2 has "{cell}" under "Fencing"' in await table.refused("gm", "/character import", file=file)


@pytest.mark.parametrize("format", ["json", "csv", "tsv"])
@pytest.mark.parametrize("command", COMMANDS)
async def test_exports_come_back_the_same_and_hold_no_formulas(table, command, format):
    save = "/character create" if command == "character" else "/bestiary save"
    for name, rules, sheet in [
        ('=HYPERLINK("x")', "fudge", "Fencing Superb+2"),
        ("@everyone;=1+1", "fudge", "@Fencing Terrible-2, favors 2, pain 0, defensive, auto-defend"),
        ("-Ré\"d\", 'Meg' 🦜", "pyrates", "Melee -1, @lore 2 (Wits), knife x3, initiative -2"),
        ("Name", "pyrates", "ask"),
    ]:
        await table.do("gm", save, name=name, rules=rules, sheet=sheet)
    before = await exported(table, "gm", command)
    data = await (await table.do("gm", f"/{command} export format:{format}")).file()
    for separator in ",;\t" if format != "json" else "":
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]

    await table.do("gm", "/forget")
    await table.press("gm", "Erase")
    await table.do("gm", f"/{command} import", file=(f"back.{format}", data))
    assert await exported(table, "gm", command) == before and len(before) == 4


@pytest.mark.parametrize(
    ("command", "most"), [("character", limits.CHARACTERS), ("bestiary", limits.BESTIARY)]
)
async def test_the_limit_holds_within_a_file_and_across_files(table, command, most):
    assert f"limit is {most}" in await table.refused("gm", f"/{command} import", file=numbered(most + 1))
    await table.do("gm", f"/{command} import", file=numbered(most - 1))
    assert str(most) in await table.refused("gm", f"/{command} import", file=numbered(2, "Cook"))
    assert len(await exported(table, "gm", command)) == most - 1
    await table.do("gm", f"/{command} import", file=numbered(most))
    assert len(await exported(table, "gm", command)) == most
    assert f"Guard {most - 1}" in await table.do("gm", f"/{command} list")


async def test_files_that_are_too_big_or_of_the_wrong_kind_are_refused(table):
    fits = b"Meg: Fencing Great".ljust(MAX_BYTES)
    await table.do("gm", "/character import", file=("crew.txt", fits))
    for data, cause in [(fits + b" ", "256 KiB, and that is 257"), (b"PK\x03\x04", "as CSV"), (b"", "empty")]:
        assert cause in await table.refused("gm", "/character import", file=("crew.txt", data))


async def test_an_export_too_big_to_import_says_so(table):
    sheet = ", ".join(f"{letter * 38} Good" for letter in "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉")
    for stem in ("Guard", "Cook"):
        rows = [["Name", "Sheet"], *([f"{stem} {n}", sheet] for n in range(60))]
        await table.do("gm", "/bestiary import", file=("big.csv", spreadsheet(rows)))
        assert ("split it" in await table.do("gm", "/bestiary export")) == (stem == "Cook")
