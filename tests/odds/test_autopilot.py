"""Hints, `/npc auto` and Play NPCs, through the real cogs."""

import pytest

from bot.odds.percent import percent
from bot.rules.fudge.tactics import Duel, Position, chances
from bot.rules.fudge.wounds import Boxes


async def seat(table, rules, sheet, *npcs):
    await table.do("gm", f"/encounter start rules:{rules}")
    for npc in npcs:
        await table.do("gm", f"/npc add {npc}")
    await table.do("meg", f"/character create name:Meg 'sheet:{sheet}' rules:{rules}")
    await table.do("gm", "/encounter add user:meg")


async def automate(table, *names):
    for name in names:
        await table.do("gm", f"/npc auto name:{name}")


async def play_npcs(table, dice=""):
    return await table.press("gm", "Play NPCs", dice, on=table.tracker)


async def automatic_steps(table):
    lines = await table.bot.store.channels.lines(table.channel.id, 1)
    return sum(line.command == "autopilot" for line in lines)


async def test_hints_give_each_rewards_chance(table):
    await seat(table, "fudge", "Fencing Fair", "name:Foe")
    assert "%" not in await table.do("meg", "/attack target:Foe", "+++0 0000")
    await table.do("gm", "/undo")
    await table.do("gm", "/encounter house rule:hints value:on")
    odds = chances(Duel(), Position(Boxes(3), Boxes(3)), damage=1, bonus=2)
    reply = await table.do("meg", "/attack target:Foe", "+++0 0000")
    assert f"Damage **{percent(odds['damage'])}** · Bonus **{percent(odds['bonus'])}**" in reply


@pytest.mark.parametrize("npc", ["hidden:true", "count:2"])
async def test_no_hints_about_a_hidden_sheet_or_outside_a_duel(table, npc):
    await seat(table, "fudge", "Fencing Fair", f"name:Foe {npc}")
    await table.do("gm", "/encounter house rule:hints value:on")
    reply = await table.do("meg", "/attack target:Foe", "+++0 0000")
    assert "Damage 1" in reply.labels and "%" not in reply


async def test_in_a_duel_the_solver_takes_the_reward_as_a_step_of_its_own(table):
    await seat(table, "fudge", "Fencing Fair", "name:Foe")
    await automate(table, "Foe")
    await table.do("gm", "/set target:Meg checks:1")
    # The rule of thumb would take 1 damage (67.1% to win) over a bonus of +1 (69.6%).
    await table.do("meg", "/attack target:Foe", "0000 +000")
    await table.expect("Foe", bonus=1)
    assert await automatic_steps(table) == 1
    await table.do("gm", "/undo")
    await table.expect(waiting=["Foe"], round=1)


@pytest.mark.parametrize(
    ("checks", "dice", "bonus", "wounds"),
    [(0, "+000", 0, (1, 0)), (0, "+++0", 2, (0, 0)), (3, "+++0", 0, (0, 1))],
    ids=["damage", "a larger bonus", "a telling blow"],
)
async def test_a_group_takes_its_reward_by_rule(table, checks, dice, bonus, wounds):
    await seat(table, "fudge", "Fencing Good", "name:Guards count:2")
    await automate(table, "Guards")
    await table.do("gm", f"/set target:Meg checks:{checks}")
    await table.do("meg", "/attack target:Guards", f"0000 {dice}")
    await table.expect("Guards", bonus=bonus)
    await table.expect("Meg", checks=wounds[0], doubles=wounds[1])


async def test_auto_can_be_turned_off_and_is_the_gms(table):
    await seat(table, "fudge", "Fencing Fair", "name:Foe")
    await table.refused("meg", "/npc auto name:Foe")
    await table.refused("gm", "/npc auto name:Meg")
    await automate(table, "Foe")
    await table.refused("meg", "press Play NPCs")
    await table.do("gm", "/npc auto name:Foe on:false")
    await table.do("meg", "/attack target:Foe", "0000 +000")
    await table.expect(waiting=["Foe"])


@pytest.mark.parametrize(
    ("rules", "answer", "tie"), [("fudge", "Normal", "0000 0000"), ("pyrates", "Parry", "3 3 3 3")]
)
async def test_play_npcs_stops_where_a_player_must_answer(table, rules, answer, tie):
    await seat(table, rules, "ask", "name:Ann", "name:Bob")
    await automate(table, "Ann", "Bob")
    await play_npcs(table)
    await table.expect(waiting=["Meg"])
    await table.expect("Bob", acted=False)
    await table.press("meg", answer, tie)
    await table.expect("Ann", acted=True, target="Meg")
    await table.expect("Bob", acted=False)


@pytest.mark.parametrize(("rules", "ties"), [("fudge", "0000 0000 0000 +000"), ("pyrates", "3 " * 8)])
async def test_each_turn_is_logged_and_undone_alone(table, rules, ties):
    await seat(table, rules, "auto-defend", "name:Ann", "name:Bob", "name:Idler")
    await automate(table, "Ann", "Bob")
    await play_npcs(table, ties)
    await table.expect("Bob", acted=True, target="Meg")
    assert await automatic_steps(table) == 2
    assert (await (await table.do("gm", "/encounter log")).file()).decode().count("autopilot") >= 4
    await table.do("gm", "/undo")
    await table.expect("Bob", acted=False, target=None)
    await table.expect("Ann", acted=True)
    await table.do("gm", "/undo")
    await table.expect("Ann", acted=False)


async def test_a_musketeer_shoots_then_reloads_and_a_marine_closes_in(table):
    await seat(table, "pyrates", "auto-defend", "name:Ann sheet:musket", "name:Bob sheet:musket,cutlass")
    await automate(table, "Ann", "Bob")
    await play_npcs(table, "3 3 3 3")
    await table.expect("Bob", loaded=0, target=None)
    await table.do("meg", "/next")
    assert "1 of 4" in await play_npcs(table, "3 3 3 3")
    await table.expect("Ann", acted=True, target=None)
    await table.expect("Bob", target="Meg")


async def test_play_npcs_keeps_to_a_binding_order(table):
    await seat(table, "pyrates", "auto-defend", "name:Marine count:2")
    await automate(table, "Marine")
    await table.do("gm", "/initiative", "6 6 1 1 3 3")
    await play_npcs(table, "3 3 3 3")
    await table.expect(turn="Meg")
    assert "No automatic NPC" in await table.refused("gm", "press Play NPCs", on=table.tracker)


async def test_play_npcs_does_not_answer_for_one_who_is_already_asked(table):
    await seat(table, "pyrates", "ask", "name:Ann", "name:Bob")
    await automate(table, "Ann", "Bob")
    await play_npcs(table)
    await table.click("gm", "Play NPCs", on=table.tracker)
    await table.expect(waiting=["Meg"], round=1)
