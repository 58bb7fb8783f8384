"""Importing over, exporting and deleting one's own characters."""

from tests.campaign.shelves import exported


async def test_an_import_replaces_a_sheet_but_keeps_wounds_and_the_active_character(table):
    await table.do("meg", '/character create name:Meg sheet:"Fencing Good, brawler"')
    await table.do("meg", "/wound amount:1")
    await table.do("meg", "/character import", file=("crew.txt", b"Meg: Fencing Great\nBob: Fencing Poor"))
    shown = await table.do("meg", "/character show")
    assert "Fencing Great" in shown and "brawler" not in shown and "🟨" in shown


async def test_an_import_leaves_a_character_in_a_fight_alone(table):
    await table.do("meg", '/character create name:Meg sheet:"Fencing Good"')
    await table.do("meg", "/initiative", dice="0000")
    file = ("crew.txt", b"Bob: Fencing Poor\nMeg: Fencing Great")
    assert "Line 2: Meg is in a fight" in await table.refused("meg", "/character import", file=file)
    assert await exported(table, "meg", "character") == {"Meg": ("fudge", "Fencing Good")}


async def test_an_export_has_the_sheet_as_it_is_in_the_fight_and_only_ones_own(table):
    await table.do("jack", "/character create name:Jack")
    await table.do("meg", "/character create name:Bob")
    await table.do("meg", '/character create name:Meg sheet:"Fencing Good"')
    await table.do("meg", "/initiative", dice="0000")
    await table.do("meg", '/character edit sheet:"boxes 4"')
    assert await exported(table.beside("other"), "meg", "character") == {
        "Bob": ("fudge", ""),
        "Meg": ("fudge", "Fencing Good, boxes 4"),
    }
    assert "with 1 in it" in await table.do("meg", "/character export name:bob")
    assert "no character" in await table.refused("meg", "/character export name:Jack")
    assert "/character create" in await table.refused("newcomer", "/character export")


async def test_delete_asks_first_and_its_button_outlives_a_restart(table):
    await table.do("meg", "/character create name:Meg")
    await table.do("meg", "/character create name:Bob")
    asked = await table.do("meg", "/character delete name:Meg")
    assert asked.private and asked.labels == ["Delete", "Keep"]
    await table.press("meg", "Keep")
    assert list(await exported(table, "meg", "character")) == ["Meg", "Bob"]

    await table.do("meg", "/character delete name:Meg")
    await table.restart()
    await table.press("meg", "Delete")
    assert list(await exported(table, "meg", "character")) == ["Bob"]


async def test_a_character_who_joined_a_fight_after_the_question_is_not_deleted(table):
    await table.do("meg", "/character create name:Meg")
    await table.do("meg", "/character delete")
    await table.do("meg", "/initiative", dice="0000")
    assert "/encounter leave" in await table.refused("meg", "press Delete")
    assert "/encounter leave" in await table.refused("meg", "/character delete")


async def test_an_old_delete_button_cannot_reach_a_character_made_after_forget(table):
    await table.do("meg", "/character create name:Meg")
    await table.do("meg", "/character delete")
    await table.do("meg", "/forget")
    await table.press("meg", "Erase")
    await table.do("meg", "/character create name:Anne")
    await table.refused("meg", "press Delete")
    assert list(await exported(table, "meg", "character")) == ["Anne"]
