"""The buttons on refusals, pressed when things have or have not moved on."""

import pytest

from tests.play.fights import duel


async def offered_a_move(table):
    """Meg is in the first fight, and has been offered a way into the second."""
    await duel(table, "pyrates")
    other = table.beside("other")
    await other.do("gm", "/encounter start rules:pyrates")
    await other.do("gm", "/npc add name:Rat")
    await other.refused("meg", "/target target:Rat")
    return other


@pytest.mark.parametrize("change", ["/npc remove name:Rat", "/set target:Rat down:true", "/encounter end"])
async def test_nobody_leaves_a_fight_for_a_command_that_is_refused(table, change):
    other = await offered_a_move(table)
    await other.do("gm", change)
    await other.refused("meg", "press Leave the other fight")
    await table.expect(order=["Meg", "Duke"])


@pytest.mark.parametrize("who, change", [("gm", "/encounter end"), ("meg", "/encounter leave")])
async def test_one_who_has_left_already_simply_joins(table, who, change):
    other = await offered_a_move(table)
    await table.do(who, change)
    await other.press("meg", "Leave the other fight")
    await other.expect("Meg", target="Rat")


async def test_one_who_is_down_elsewhere_can_leave_to_be_healed(table):
    other = await offered_a_move(table)
    await table.do("gm", "/wound target:Meg level:ko")
    assert "still down" in await other.refused("meg", "press Leave the other fight")
    await other.refused("meg", "/heal what:all")
    await other.press("meg", "Leave the other fight and do it here")
    await other.do("meg", "/target target:Rat")
    await table.expect(order=["Duke"])


async def test_an_old_offer_does_not_end_a_newer_fight(table):
    await duel(table)
    await table.do("gm", "/encounter gm user:jack")
    await table.refused("gm", "/encounter start title:Second")
    await table.do("jack", "/encounter end")
    await table.do("jack", "/initiative", "0000")
    assert "moved on" in await table.refused("gm", "press End that fight")


async def test_an_offer_outlasts_other_peoples_commands_but_not_ones_own(table):
    await duel(table, "pyrates")
    await table.refused("meg", "/check skill:Cooking")
    await table.do("gm", "/encounter light level:dark")
    assert "Cooking" in await table.press("meg", "Wits", "3 3")
    await table.refused("meg", "/check skill:Cooking")
    await table.do("meg", "/plan", actions="run, fight")
    assert "moved on" in await table.refused("meg", "press Wits")
