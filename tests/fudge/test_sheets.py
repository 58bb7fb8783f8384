"""The sheet grammar, by example and for any text."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.refusal import Refusal
from bot.rules.fudge.sheet import FLAGS, LADDER, RANGES, read_sheet

WORDS = [
    *LADDER,
    *FLAGS,
    *RANGES,
    "Fencing",
    "no",
    "No",
    "pistol",
    "pistols",
    "x2",
    "(damage 3)",
    "aggressive",
]
MARKS = [*" :=()+-−.,;\n", "0", "1", "2", "99", "100", "ß", "é", "\u0301", "\u200b", "ǆ", "²", "٣", "ſ", "，"]
PIECES = st.sampled_from([*WORDS, *(f"{word} " for word in WORDS), *MARKS])
TRAITS = st.lists(PIECES, max_size=6).map("".join)
NAMES = st.lists(PIECES | st.characters(), min_size=1, max_size=3).map("".join)
SKILLS = st.builds(str.format, st.sampled_from(["{} Good", "Great {}", "{}=7", "-9 {}", "{} sword"]), NAMES)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *((one, "Fencing Great") for one in ["Fencing: Great", "Fencing=2", "great fencing", "Fencing (+2)"]),
        ("Wit −1; Guile Superb+2\nLuck terrible-1.", "Wit Mediocre, Guile Superb+2, Luck Terrible-1"),
        ("NIGHT VISION, Auto-Defend, 4 boxes, Favours 2", "boxes 4, favors 2, night vision, auto-defend"),
        ("2 pistols, rapier, Fencing Good", "Fencing Good, 2 pistols, rapier"),
        ("aggressive 1, defensive 0, brawler 1, unarmed 0", "brawler, aggressive"),
        ("Boxer Good, Sword 2", "Boxer Good, Sword Great"),
    ],
)
def test_spellings(typed, kept):
    assert read_sheet(typed).text() == kept


@pytest.mark.parametrize(
    ("edit", "kept"),
    [
        ("wit 3, fencing 0", "Fencing Fair, Wit Superb, pistol x2, boxes 4, unarmed"),
        ("no unarmed, no pistol, no boxes, no Fencing", "Wit Poor"),
        ("no Fencing Good, no boxes 4, no pistols", "Wit Poor, unarmed"),
    ],
)
def test_an_edit_changes_only_what_it_names(edit, kept):
    base = read_sheet("Fencing Good, Wit Poor, pistol x2, boxes 4, unarmed")
    before = base.text()
    assert read_sheet(edit, base).text() == kept
    assert base.text() == before


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("Fencing Graet", "Did you mean Fencing Great?"),
        ("Fencing Very Good", "The ladder is"),
        ("brawlr", "Did you mean brawler?"),
        ("boxs 4", "Did you mean boxes 4?"),
        ("boxes Great", "takes a number"),
        ("boxes 11", "1 to 10"),
        ("boxes 0", "1 to 10"),
        ("Fencing 100", "-99 to 99"),
        ("Fencing", "needs a level"),
        ("Fencing Good Wit Poor", "commas"),
        ("no pistol", "to remove"),
        ("Great No Quarter", "removes a trait"),
        ("a" * 1501, "1,500"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_understood_is_refused_with_a_way_out(typed, told):
    with pytest.raises(Refusal) as refusal:
        read_sheet(typed)
    assert told in str(refusal.value)


@pytest.mark.parametrize("unit", ["a", "a ", "(", ",(", "1 ", "Good ", "a:", "+ ", "sword ", "a-", "ﷺ", "㎯"])
def test_the_longest_near_misses_are_refused_rather_than_backtracked_over_for_ever(unit):
    with pytest.raises(Refusal):
        read_sheet((unit * 1500)[:1499] + "!")


@settings(derandomize=True, database=None, deadline=None, max_examples=600)
@given(st.text() | TRAITS | SKILLS | st.lists(SKILLS, max_size=3).map(", ".join))
@example("ß" + "a" * 39 + " Good")
@example("Great No")
def test_any_text_is_refused_or_gives_a_sheet_that_reads_back_the_same(text):
    try:
        sheet = read_sheet(text)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 400
    else:
        assert read_sheet(sheet.text()) == sheet
