"""A turn played on a phone, without typing."""

import pytest

from tests.harness import labels


@pytest.fixture(autouse=True)
async def duel(deck):
    await deck.player("Anne", "Wits 6, Melee 3, Acrobatics 9, Running 9, Navigation 7, pistol, auto-defend")
    await deck.npc("Bosun")
    await deck.rank("Anne", "Bosun")


async def test_a_whole_plan_by_buttons(table):
    await table.press("anne", "Stunt", on=table.tracker)
    reply = await table.press("anne", "Plan: run, fight")
    assert not reply.private and reply.labels == ["Roll for it", "No roll", "End turn"]
    reply = await table.press("anne", "Roll for it", dice="1 1")
    assert "✓ run" in reply and reply.labels == ["Strike", "End turn"]
    await table.press("anne", "Strike")
    await table.press("anne", "Bosun", dice="1 1 1 1")
    await table.expect(totals=[8, 6], turn="Bosun")


async def test_a_step_that_names_no_skill_offers_what_could_be_rolled(table):
    reply = await table.do("anne", "/plan actions:climb,navigation,fight")
    assert reply.labels[:3] == ["Roll Acrobatics", "Roll Running", "Roll Strength"]
    assert reply.labels[-2:] == ["No roll", "End turn"]
    reply = await table.press("anne", "Roll Acrobatics", dice="1 1")
    assert reply.labels[0] == "Roll Strength"
    await table.press("anne", "Roll Wits", dice="2 1")
    await table.expect(totals=[15], turn="Anne")


async def test_a_hidden_sheet_is_not_listed_on_the_buttons(table):
    await table.do("gm", "/npc add name:Spy hidden:true", sheet="Poison 5 (Wits)")
    await table.do("gm", "/set target:Spy initiative:30")
    reply = await table.do("gm", "/plan actions:lurk,fight")
    assert "No roll" in reply.labels and "Roll Poison" not in reply.labels


async def test_a_shot_that_cannot_be_taken_can_be_given_up(table):
    await table.do("anne", "/plan actions:shoot,shoot")
    await table.press("anne", "Shoot")
    await table.do("gm", "/condition target:Anne name:lucky mod:3")
    reply = await table.press("anne", "Bosun", dice="4 4 1 1")
    assert "Shoot" not in reply.labels
    await table.press("anne", "Give up the rest")
    await table.expect(turn="Bosun")


async def test_a_plan_pressed_by_mistake_can_be_swapped_for_a_plain_attack(table):
    await table.do("anne", "/plan actions:stunt,fight")
    reply = await table.press("anne", "Stunt", on=table.tracker)
    assert reply.labels[-2:] == ["Plan: fight", "Give up the rest"]
    await table.press("anne", "Plan: run")
    await table.expect("Anne", plan=["run", "fight"], acted=False)


async def test_the_stunt_button_brings_back_a_step_whose_card_is_gone(table):
    await table.do("anne", "/plan actions:run,fight")
    await table.press("anne", "No roll")
    await table.do("anne", "/undo")
    assert "Stunt button" in await table.refused("anne", "/attack target:Bosun")
    await table.press("anne", "Stunt", on=table.tracker)
    assert "Strike" in (await table.press("anne", "No roll")).labels


async def test_a_steps_button_is_its_players_and_works_for_that_step_alone(table):
    await table.do("anne", "/plan actions:run,run,run")
    card = next(one for one in reversed(table.public()) if "No roll" in labels(one))
    await table.refused("jack", "press No roll", on=card)
    await table.do("anne", "/check", dice="1 1")
    assert "moved on" in await table.refused("anne", "press No roll", on=card)


async def test_the_next_step_is_offered_after_someone_else_answers(table):
    await table.do("gm", "/npc edit name:Bosun sheet:ask")
    await table.do("anne", "/plan actions:fight,run")
    await table.do("anne", "/attack target:Bosun")
    assert "No roll" in (await table.press("gm", "Parry", dice="1 1 1 1")).labels


async def test_an_empty_gun_can_be_swung_or_reloaded(table):
    await table.do("gm", "/set target:Anne loaded:0")
    assert "Reload" in (await table.press("anne", "Stunt", on=table.tracker)).labels
    await table.press("anne", "Attack", on=table.tracker)
    await table.press("anne", "Club")
    assert "swung as a club" in await table.press("anne", "Bosun", dice="1 1 1 1")


async def test_weapons_autocomplete_from_the_actors_sheet(table):
    await table.do("gm", "/npc edit name:Bosun", sheet="musket, harpoon (damage 3)")
    assert await table.suggestions("anne", "attack", "weapon") == ["pistol", "fists"]
    assert await table.suggestions("anne", "reload", "weapon", "pi") == ["pistol"]
    assert await table.suggestions("gm", "shoot", "weapon", "mu", **{"as": "Bosun"}) == ["musket"]
