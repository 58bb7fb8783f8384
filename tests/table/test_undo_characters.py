"""An undo takes back one step, and nothing that a character has done elsewhere."""

import pytest

from tests.play.fights import duel

SERIOUS = {"fudge": ("amount:99", {"doubles": 1}), "pyrates": ("level:hurt", {"wounds": [0, 1, 0, 0, 0]})}


async def test_an_edit_made_after_leaving_is_kept_and_undo_stops_there(table):
    await duel(table)
    await table.do("meg", "/encounter leave")
    await table.do("meg", "/character edit rename:Margaret", sheet="Riding Great")
    await table.do("gm", "/undo")
    assert "Riding Great" in (await table.state())["Margaret"]["sheet"]
    assert "outside this fight" in await table.refused("gm", "/undo")
    await table.do("gm", "/encounter light level:dark")
    await table.do("gm", "/undo")
    await table.expect(light="normal")


@pytest.mark.parametrize("game", SERIOUS)
async def test_wounds_from_a_later_fight_come_back_with_the_character(table, game):
    wound, marks = SERIOUS[game]
    await duel(table, game)
    await table.do("gm", "/encounter end")
    other = table.beside("other")
    await other.do("gm", f"/encounter start rules:{game}")
    await other.do("gm", f"/wound target:@meg {wound}")
    await other.do("gm", "/encounter end")
    await table.do("gm", "/undo")
    await table.expect("Meg", penalty=-1, **marks)
    await table.refused("gm", "/undo")


async def test_a_favor_gained_since_does_not_clear_the_fights_scrapes(table):
    await duel(table)
    await table.do("gm", "/wound target:Meg amount:2")
    await table.do("gm", "/encounter end")
    await table.do("meg", "/character edit", sheet="favors 5")
    await table.do("gm", "/undo")
    await table.expect("Meg", checks=2, favors=5)


@pytest.mark.parametrize("game", SERIOUS)
async def test_a_character_who_has_only_rested_does_not_stop_undo(table, game):
    await duel(table, game)
    await table.do("gm", "/wound target:Meg amount:4")
    before = (await table.state())["Meg"]
    await table.do("gm", "/encounter end")
    await table.do("gm", "/undo")
    assert (await table.state())["Meg"] == before
    for _ in range(4):
        await table.do("gm", "/undo")
    assert "no fight" in await table.refused("gm", "/encounter show")


async def test_undoing_a_wound_beside_the_fight_keeps_a_later_edit(table):
    await table.do("gm", "/encounter start")
    await table.do("meg", "/character create name:Meg")
    await table.do("meg", "/wound target:Meg amount:1")
    await table.do("meg", "/character edit rename:Margaret", sheet="Riding Great")
    await table.do("gm", "/undo")
    sheet = await table.do("meg", "/character show")
    assert "Margaret" in sheet and "Riding Great" in sheet and "unhurt" in sheet


async def test_undoing_a_rename_makes_no_twins(table):
    await duel(table)
    await table.do("meg", "/character edit rename:Margaret")
    await table.do("meg", "/character create name:Meg")
    for _ in range(3):
        await table.do("gm", "/undo")
        listed = (await table.do("meg", "/character list")).text
        assert (listed.count("**Meg**"), listed.count("**Margaret**")) == (1, 1)
