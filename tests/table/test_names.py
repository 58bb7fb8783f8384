"""Names as phones type them."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.refusal import Refusal
from bot.rules.names import clean_name, fold, match
from tests.fudge.cast import gm, start

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
ROSTERS = st.lists(st.text("abAéÉøñ'\"", min_size=1, max_size=4), min_size=1, max_size=6, unique_by=fold)


@seeded
@given(ROSTERS)
def test_every_name_finds_itself_however_it_is_typed(names):
    for name in names:
        curly = name.replace("'", "’").replace('"', "”")
        bare = name.translate(str.maketrans("éÉøñ", "eEon"))
        for typed in (name.upper(), curly, bare, f" {name} ", unicodedata.normalize("NFD", name)):
            assert match(typed, {one: one for one in names}) == name


@seeded
@given(st.lists(st.text("ab", min_size=3, max_size=3), unique=True), st.text("ab", min_size=1, max_size=2))
def test_a_prefix_finds_one_name_or_lists_them_all(names, typed):
    begun, choices = [name for name in names if name.startswith(typed)], {name: name for name in names}
    if len(begun) < 2:
        assert match(typed, choices) == next(iter(begun), None)
        return
    with pytest.raises(Refusal) as refusal:
        match(typed, choices)
    assert all(name in str(refusal.value) for name in begun)


@seeded
@given(st.text(max_size=45))
def test_any_accepted_name_is_one_line_and_is_found_by_what_was_typed(text):
    try:
        name = clean_name(text)
    except Refusal as refusal:
        assert "blank" in str(refusal) or "40" in str(refusal)
    else:
        assert len(name.splitlines()) == 1 and clean_name(name) == name
        assert match(text, {name: 1}) == 1


async def test_commands_match_names_and_skills(table):
    await start(table, Meg="Fencing Good, Fishing Poor", Renée="", Renard="")
    await gm(table, "/wound target:RENEE amount:1", "/wound target:rena amount:2")
    assert [one["checks"] for one in (await table.state())["combatants"]] == [0, 1, 2]
    assert "Renée or Renard" in await table.refused("meg", "/attack target:Ren")
    assert "Did you mean Renard" in await table.refused("meg", "/attack target:Reynard")
    assert "Did you mean Fencing" in await table.refused("meg", "/check skill:Fensing")
    assert "Fencing or Fishing" in await table.refused("meg", "/check skill:f")
    assert "no skill" in await table.refused("meg", "/check skill:Origami")
    assert "already" in await table.refused("gm", "/npc add name:renee")


async def test_names_and_skills_are_suggested(table):
    await start(table, Meg="Fencing Good", Duke="Scheming Great", Count="")
    await gm(table, "/set target:Count down:true")
    assert await table.suggestions("meg", "attack", "target") == ["Duke", "Meg"]
    assert await table.suggestions("meg", "attack", "as") == ["Meg"]
    assert await table.suggestions("meg", "heal", "target", "cou") == ["Count"]
    assert await table.suggestions("meg", "attack", "skill", "f") == ["Fencing", "Fair"]
    assert await table.suggestions("gm", "attack", "skill", "sch", **{"as": "Duke"}) == ["Scheming"]
