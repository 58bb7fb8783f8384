"""Saved NPCs: using them, and who may read them."""

import pytest

from bot.rules.registry import GAMES, game_for_sheet
from tests.campaign.shelves import another_server, exported

SAVE = '/bestiary save name:Rochefort sheet:"Poisoncraft Superb, boxes 5"'


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_every_ready_made_npc_joins_a_fight_with_its_sheet(table, game):
    await table.do("gm", f"/encounter start rules:{game.key}")
    assert await table.suggestions("gm", "npc add", "name") == list(game.bestiary)
    for name, sheet in game.bestiary.items():
        await table.do("gm", "/npc add", name=name.lower())
        await table.expect(name.lower(), sheet=game.read_sheet(sheet).text())
        assert game_for_sheet(sheet, game) is game


async def test_the_ready_made_ones_export_as_a_file_to_start_from(table):
    before = await exported(table, "gm", "bestiary")
    data = await (await table.do("gm", "/bestiary export format:csv")).file()
    assert f"Saved: {len(before)}" in await table.do("gm", "/bestiary import", file=("bestiary.csv", data))
    assert {name: rules for name, (rules, _) in (await exported(table, "gm", "bestiary")).items()} == {
        name: key for key, game in GAMES.items() for name in game.bestiary
    }


async def test_a_saved_npc_is_brought_in_by_name_with_any_changes(table):
    assert (await table.do("gm", SAVE)).private
    await table.restart()
    await table.do("gm", "/encounter start")
    await table.do("gm", '/npc add name:Rochefort sheet:"boxes 2"')
    await table.expect("Rochefort", sheet="Poisoncraft Superb, boxes 2")


async def test_an_npc_is_copied_from_the_fight_by_its_gm_alone(table):
    await table.do("gm", "/encounter start")
    await table.do("gm", '/npc add name:Milady sheet:"Poisoncraft Great" hidden:true')
    assert "Poisoncraft" not in await table.refused("meg", "/bestiary save name:Milady")
    assert "is for Fudge" in await table.refused("gm", "/bestiary save name:Milady rules:pyrates")
    assert "Give a sheet" in await table.refused("gm", "/bestiary save name:Nobody")
    await table.do("gm", "/bestiary save name:mil")
    assert await exported(table, "gm", "bestiary") == {"Milady": ("fudge", "Poisoncraft Great")}


async def test_running_a_fight_opens_nobody_elses_bestiary(table):
    await table.do("gm", SAVE)
    await table.do("rival", "/encounter start")
    assert "Rochefort" not in await table.do("rival", "/bestiary list")
    assert "Rochefort" not in await exported(table, "rival", "bestiary")
    assert await table.suggestions("rival", "npc add", "name", "Roch") == []
    assert await table.suggestions("rival", "bestiary delete", "name") == []
    assert "Rochefort" not in await table.refused("rival", "/bestiary delete name:Rochefor")
    await table.do("rival", "/npc add name:Rochefort")
    assert (await table.state("rival"))["Rochefort"]["sheet"] == ""

    file = ("mine.txt", b"Page: Fencing Poor\nRochefort: Fencing Poor")
    assert "Line 2: Another GM" in await table.refused("rival", "/bestiary import", file=file)
    assert "Page" not in await exported(table, "rival", "bestiary")
    assert await exported(table, "gm", "bestiary") == {"Rochefort": ("fudge", "Poisoncraft Superb, boxes 5")}


async def test_a_gm_role_opens_this_servers_whole_bestiary_and_no_others(table):
    await table.do("gm", SAVE)
    table.person("chief", roles=[table.guild.create_role("Game Master")])
    assert "Poisoncraft" in await table.do("chief", "/bestiary list")
    await table.do("chief", '/bestiary save name:Rochefort sheet:"Treachery Great"')
    assert "Treachery" not in await table.do("gm", "/bestiary list")

    other = another_server(table)
    other.people["chief"] = other.guild.add_member(
        table.person("chief").user, roles=[other.guild.create_role("GM")]
    )
    assert "Rochefort" not in await other.do("chief", "/bestiary list")


async def test_delete_takes_this_channels_game_unless_told(table):
    for name, rules in [("guard", "pyrates"), ("Guard", "fudge"), ("Cook", "pyrates"), ("cook", "fudge")]:
        await table.do("gm", f"/bestiary save name:{name} rules:{rules} sheet:mook")
    await table.do("gm", "/bestiary delete name:guard")
    await table.do("gm", "/bestiary delete name:cook rules:pyrates")
    assert await exported(table, "gm", "bestiary") == {
        "guard": ("pyrates", "mook"),
        "cook": ("fudge", "mook"),
    }


async def test_a_ready_made_name_never_deletes_a_longer_one(table):
    await table.do("gm", '/bestiary save name:"Topman Jones" sheet:mook')
    assert "cannot be deleted" in await table.refused("gm", "/bestiary delete name:Topman")
    assert list(await exported(table, "gm", "bestiary")) == ["Topman Jones"]
