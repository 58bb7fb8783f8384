"""P3: announced actions, and the level reached."""

import pytest


@pytest.fixture(autouse=True)
async def duel(deck):
    await deck.npc("Bosun", "cutlass")
    await deck.player("Anne", "Melee 2, Running 8, Jumping 7, Firearms 9, pistol, auto-defend")
    await deck.rank("Anne", "Bosun")


async def test_each_action_is_one_harder_and_is_done_by_its_own_command(table):
    reply = await table.do("anne", "/plan", actions="run, jump, wave, stunt, shoot, attack")
    assert "run (no penalty)" in reply and "attack (−5)" in reply
    for command in ("/attack target:Bosun", "/shoot target:Bosun", "/stunt description:x", "/reload"):
        assert "“run” next" in await table.refused("anne", command)
    await table.do("anne", "/check", dice="3 3")
    await table.expect(totals=[18])
    await table.do("anne", "/check", dice="3 3")
    await table.expect(totals=[16])
    await table.press("anne", "No roll")
    assert "“stunt” next" in await table.refused("anne", "/check skill:Running")
    await table.do("anne", "/stunt description:swing mod:2", dice="6 6")
    await table.expect(totals=[15])
    await table.do("anne", "/shoot target:Bosun unaware:true", dice="2 2")
    await table.expect(totals=[15], turn="Anne")
    await table.do("anne", "/attack target:Bosun", dice="6 6 6 6")
    await table.expect(totals=[13, 16], turn="Bosun")


async def test_a_plan_can_be_replaced_until_it_is_tried(table):
    await table.do("anne", "/plan actions:shoot,fight")
    await table.do("anne", "/plan actions:run,fight")
    await table.press("anne", "No roll")
    assert "under way" in await table.refused("anne", "/plan actions:fight")


async def test_a_plan_has_up_to_ten_actions_and_no_reloading(table):
    assert "10" in await table.refused("anne", "/plan", actions="run, " * 11)
    assert "10" in await table.refused("anne", "/plan actions:,,")
    assert "whole turn" in await table.refused("anne", "/plan actions:run,reload")
    assert "(−9)" in await table.do("anne", "/plan", actions="run, " * 10)


async def test_a_blow_that_wounds_goes_on_and_a_blocked_one_ends_the_turn(table):
    await table.do("anne", "/plan actions:fight,fight,fight")
    await table.do("anne", "/attack target:Bosun", dice="1 1 1 1")
    await table.do("anne", "/attack target:Bosun", dice="1 1 2 1")
    await table.expect(totals=[7, 7], turn="Bosun")
    await table.do("gm", "/attack target:Anne", dice="1 1 1 1")
    await table.expect(totals=[6, 7])


async def test_giving_up_leaves_the_level_of_what_was_tried(table):
    await table.do("anne", "/plan actions:run,run,run,run")
    for _ in range(3):
        await table.press("anne", "No roll")
    await table.do("anne", "/next")
    await table.do("anne", "/check skill:Running", dice="1 1")
    await table.expect(totals=[14])
    await table.do("gm", "/attack target:Anne", dice="1 1 1 1")
    await table.expect(totals=[6, 6])


async def test_the_level_lasts_into_the_next_round_until_the_turn_comes(table, deck):
    await deck.npc("Cook")
    await deck.rank("Bosun", "Anne", "Cook")
    await table.do("gm", "/next")
    await table.do("anne", "/plan actions:run,run")
    await table.press("anne", "No roll")
    await table.press("anne", "No roll")
    await table.do("gm", "/next")
    await table.do("gm", "/attack target:Anne", dice="1 1 1 1")
    await table.expect(round=2, totals=[6, 7])
    await table.do("anne", "/defend first:Cook")
    await table.do("gm", "/attack target:Anne", dice="1 1 1 1")
    await table.expect(totals=[6, 8])


@pytest.mark.parametrize("command", ["/encounter scene", "/next round:true", "/set target:Anne acted:false"])
async def test_what_drops_a_plan(table, command):
    await table.do("anne", "/plan actions:run,run,run")
    await table.press("anne", "No roll")
    await table.press("anne", "No roll")
    await table.do("gm", command)
    await table.do("anne", "/attack target:Bosun", dice="1 1 6 6")
    await table.expect(totals=[8, 16], turn="Bosun")


@pytest.mark.parametrize("tried", [False, True])
async def test_falling_costs_the_turn_only_if_some_of_the_plan_was_tried(table, tried):
    await table.do("anne", "/plan actions:run,fight")
    if tried:
        await table.press("anne", "No roll")
    await table.do("gm", "/set target:Anne down:true")
    await table.do("gm", "/heal target:Anne")
    await table.expect("Anne", acted=tried, down=False, plan=[])


async def test_a_plan_survives_a_restart_and_an_undo(table):
    await table.do("anne", "/plan actions:run,run,fight")
    await table.press("anne", "No roll")
    await table.restart()
    await table.press("anne", "No roll")
    await table.do("anne", "/undo")
    await table.do("anne", "/check", dice="3 3")
    await table.expect(totals=[17])
