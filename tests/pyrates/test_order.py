"""P2, and P4's choice to defend first."""

import pytest


@pytest.fixture
async def three(deck):
    await deck.player("Anne", "auto-defend")
    await deck.npc("Bosun")
    await deck.npc("Cook")
    await deck.rank("Anne", "Bosun", "Cook")


async def test_initiative_is_dexterity_with_any_skill_and_keeps_its_modifiers(table, deck):
    await deck.player("Anne", "DEX 6, Agility 9, Melee 1, Seamanship 3, initiative +2")
    await table.do("gm", "/condition target:Anne name:drunk mod:-5")
    assert "reach" in await table.do("anne", "/initiative skill:Seamanship mod:1 reason:reach", dice="1 1")
    await table.expect("Anne", initiative=14)
    await table.refused("anne", "/initiative")
    await table.do("gm", "/wound target:Anne level:hurt")
    await table.do("gm", "/encounter scene")
    await table.do("gm", "/initiative recheck:true", dice="2 2")
    await table.expect("Anne", initiative=15)


async def test_ties_go_to_dexterity_and_then_to_joining(table, deck):
    await deck.npc("Bosun")
    await deck.npc("Cook", "DEX 5")
    await deck.npc("Drummer")
    await table.do("gm", "/initiative", dice="2 2 2 1 2 2")
    await table.expect(order=["Cook", "Bosun", "Drummer"])


async def test_the_order_binds_unless_the_house_frees_it(table, deck, three):
    assert "Anne's turn" in await table.refused("gm", "/attack as:Cook target:Bosun")
    await deck.house(free_order="on")
    await table.do("gm", "/attack as:Cook target:Bosun", dice="1 1 1 1")
    await table.expect(turn="Anne")


async def test_a_begun_turn_outlasts_a_newcomer_and_a_recheck(table, deck, three):
    await table.do("anne", "/plan actions:run")
    await deck.npc("Drummer", "DEX 20")
    await table.do("gm", "/initiative", dice="6 6")
    await table.expect(turn="Anne")
    await table.do("gm", "/initiative recheck:true", dice="1 1 6 6 5 5 6 6")
    await table.expect(turn="Anne", order=["Drummer", "Bosun", "Cook", "Anne"])
    await table.press("anne", "No roll")
    await table.expect(turn="Drummer")


async def test_defending_first_puts_the_turn_off_once_a_round(table, three):
    await table.do("anne", "/defend first:Bosun")
    await table.refused("anne", "/attack target:Bosun")
    await table.do("gm", "/next")
    await table.expect(turn="Anne")
    assert "once" in await table.refused("anne", "/defend first:Cook")
    await table.do("anne", "/next")
    await table.do("gm", "/next")
    await table.do("anne", "/defend first:Cook")
    await table.expect(round=2, turn="Bosun")


async def test_only_someone_lower_and_yet_to_act_can_be_let_go_first(table, three):
    await table.do("gm", "/set target:Cook acted:true")
    for command in ("as:Bosun first:Anne", "as:Anne first:Anne", "as:Anne first:Cook"):
        assert "lower" in await table.refused("gm", f"/defend {command}")
    await table.do("anne", "/plan actions:fight")
    assert "begun" in await table.refused("anne", "/defend first:Bosun")


@pytest.mark.parametrize(
    ("command", "dice", "turn"),
    [
        ("/wound target:Cook level:ko", "", "Anne"),
        ("/npc remove name:Cook", "", "Anne"),
        ("/initiative recheck:true", "6 6 2 2 1 1", "Anne"),
        ("/encounter scene", "", "Anne"),
        ("/set target:Cook initiative:19", "", "Bosun"),
    ],
)
async def test_what_ends_the_wait(table, three, command, dice, turn):
    await table.do("anne", "/defend first:Cook")
    await table.do("gm", command, dice=dice)
    await table.expect(turn=turn)


async def test_the_wait_ends_when_the_other_is_no_longer_lower(table, three):
    await table.do("anne", "/defend first:Cook")
    await table.do("gm", "/set target:Cook initiative:30")
    await table.do("gm", "/set target:Cook initiative:1")
    await table.expect(turn="Anne")


async def test_waits_can_be_chained(table, three):
    await table.do("anne", "/defend first:Bosun")
    await table.do("gm", "/defend first:Cook")
    for turn in ("Cook", "Bosun", "Anne"):
        await table.expect(round=1, turn=turn)
        await table.do("gm", "/next")
