"""Reading a Pyrates sheet."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.refusal import Refusal
from bot.rules.pyrates.sheet import claims, read_sheet

WORDS = ["DEX", "will", "Melee", "pistol", "Pistols", "sword", "harpoon", "no", "x", "mook", "initiative"]
WORDS += ["ß", "9-pounder", "Heal", "Dodgy", "é.", "(", "ask me"]
ENDINGS = ["", " 0", " 1", " 2", " +1", "+3", ": -2", " (+2)", " x2", "×3", " 100"]
TRAITS = st.builds(
    "{}{}{}{}".format,
    st.sampled_from(["", "", "", "no ", "2 ", "2x "]),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=2).map(" ".join),
    st.sampled_from(ENDINGS),
    st.sampled_from(["", "", " (Wits)", " (damage 3)"]),
)
TEXTS = st.text(max_size=40) | st.text("ax1 +-(),:×\n", max_size=20) | TRAITS


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("cutlass; MELEE: 4\ndex=6, Ask", "Dexterity 6, Melee 4, cutlass, ask"),
        ("Dext 6, perc 5, 7 Cha", "Dexterity 6, Charisma 7, Perception 5"),
        ("Melee (+2), navigation 3 (wit), Dodge −1", "Melee 2, Navigation 3 (Wits), Dodge -1"),
        ("Charm 3, Brewing 2, Heal 1, Bragging 4", "Charm 3, Brewing 2, Heal 1, Bragging 4"),
        ("2 pistols, Musket ×2, knife, knife", "pistol x2, musket x2, knife x2"),
        ("harpoon (damage 3), 9-pounder (damage 9)", "harpoon (damage 3), 9-pounder (damage 9)"),
        ("Sword 4, Pistol +3, initiative -1", "Sword +4, Pistol +3, initiative -1"),
    ],
)
def test_ways_to_write_a_sheet(typed, written):
    assert read_sheet(typed).text() == written
    assert read_sheet(written) == read_sheet(typed)


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [
        ("Meele 4", "Melee 4"),
        ("Dexterty 6", "Dexterity 6"),
        ("cutlas", "cutlass"),
        ("harpoon", "(damage 3)"),
        ("Fencing Great", "number"),
        ("Navigation 3 (Luck)", "Wits"),
        ("Strength 5 (Wits)", "just Strength 5"),
        ("boxes 4", "Leave it out"),
        ("Melee 100", "-99 to 99"),
        ("pistol x11", "0 to 10"),
        ("1 no name (damage 3)", "plainer name"),
        ("no pistol", "to remove"),
    ],
)
def test_what_is_not_understood_is_refused_with_a_way_out(typed, way_out):
    with pytest.raises(Refusal) as refusal:
        read_sheet(typed)
    assert way_out in str(refusal.value)


def test_an_edit_changes_only_the_traits_given():
    base = read_sheet("DEX 6, STR 5, Melee 4, Dodge 1, cutlass, pistol x2, mook")
    edited = read_sheet("no pistol, no mook, no str, no dodge, melee 5, axe", base)
    assert edited.text() == "Dexterity 6, Melee 5, cutlass, axe"
    assert "pistol x2" in base.text()


def test_attributes_and_guns_mark_a_sheet_as_pyrates():
    assert claims("DEX 6") and claims("Fencing 2, musket")
    assert not claims("Fencing Great, rapier")


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(TEXTS, max_size=6))
def test_any_edits_are_refused_or_leave_a_sheet_that_reads_back(edits):
    sheet = read_sheet("")
    for text in edits:
        before = sheet.text()
        try:
            sheet = read_sheet(text, sheet)
        except Refusal as refusal:
            assert str(refusal) and sheet.text() == before
        assert read_sheet(sheet.text()) == sheet


@pytest.mark.parametrize(
    "unit", ["1", "1 ", "a ", "x1 ", " x", "(", "(a", "a (", ",(", "+", "(damage 1)", ": "]
)
def test_the_longest_repetitive_sheets_are_refused(unit):
    """A pattern that backtracked without bound would never get through these."""
    with pytest.raises(Refusal):
        read_sheet(("a" + unit * 1500)[:1499] + "!")
