"""T4-T8: targets, order, rounds, prompts and being down."""

import pytest

from tests.fudge.cast import TIE, gm, start, totals


async def targets(table):
    return [one["target"] for one in (await table.state())["combatants"]]


async def test_only_the_unengaged_target_back_and_targets_go_with_the_fallen(table):
    await start(table, Meg="", Duke="", Count="")
    await gm(table, "/next as:Count", "/target target:Meg as:Duke", "/target target:Meg as:Count")
    assert await targets(table) == ["Duke", "Meg", "Meg"]
    await gm(table, "/set target:Duke down:true")
    assert await targets(table) == [None, None, "Meg"]
    await table.do("meg", "/encounter leave")
    assert await targets(table) == [None, None]


async def test_order_is_by_roll_then_joining_with_those_yet_to_roll_last(table):
    await start(table, Duke="", Meg="Fencing Poor, Wit Good", Count="", Baron="")
    await gm(table, "/set target:Baron down:true", "/next as:Count")
    await table.do("meg", "/initiative skill:Wit mod:-3", "0000")
    await table.expect(order=["Meg", "Duke", "Count", "Baron"])
    assert "rolled already" in await table.refused("meg", "/initiative")
    await table.refused("meg", "/initiative recheck:true")
    await table.do("gm", "/initiative", "--00 +000")
    await table.expect(order=["Count", "Duke", "Meg", "Baron"], turn="Duke")
    assert await totals(table, "gm", "/initiative recheck:true", "+000 0000 -000") == [1, -2, -1]
    assert await totals(table, "gm", "/initiative as:Meg mod:0", "0000") == [1]
    await table.expect("Count", acted=True)


async def test_a_player_passes_their_own_and_a_gm_whoever_has_the_turn(table):
    await start(table, Jack="", Duke="", Meg="")
    await table.do("meg", "/next")
    await table.refused("meg", "/next")
    await table.refused("stranger", "/next")
    await gm(table, "/next")
    await table.expect(turn="Duke", round=1)
    await gm(table, "/set target:Duke down:true")
    await table.expect(turn="Jack", round=2)
    await gm(table, "/set target:Jack down:true", "/set target:Meg down:true")
    await table.expect(turn=None, round=2)


async def test_an_open_prompt_holds_the_round_and_survives_a_restart(table):
    await start(table, Meg="", Duke="")
    await table.do("meg", "/attack target:Duke", "+000 0000")
    await table.restart()
    await table.expect(turn=None, round=1, waiting=["Meg"])
    await table.press("gm", "Damage")
    await table.expect(round=2, waiting=[])


async def test_a_forced_round_answers_the_oldest_prompt_first(table):
    await start(table, Meg="", Jack="", Duke="", Count="")
    await gm(table, "/attack target:Jack as:Count", "/attack target:Meg as:Duke")
    await table.expect(waiting=["Meg", "Jack"])
    await table.do("gm", "/next round:true", "+000 0000 0000 ++00")
    state = await table.state()
    assert [roll["who"] for roll in state["rolls"]] == ["Count", "Jack", "Duke", "Meg"]
    assert ([one["checks"] for one in state["combatants"]], state["round"]) == ([0, 1, 1, 0], 2)


async def test_a_sheet_says_who_is_asked(table):
    await start(table, Meg="auto-defend", Jack="", Duke="", Count="ask")
    await table.do("gm", "/attack target:Meg as:Duke", TIE)
    await table.do("jack", "/attack target:Count")
    await table.expect(waiting=["Count"])
    assert await totals(table, "gm", "/stance stance:defensive") == [0, 1]


async def test_a_prompt_ties_up_only_those_in_it(table):
    await start(table, Meg="", Jack="", Duke="", Count="")
    await gm(table, "/attack target:Meg as:Duke")
    for line in ("/next", "/stunt description:x", "/target target:Jack", "/attack target:Count"):
        assert "waiting for Meg" in await table.refused("gm", f"{line} as:Duke")
    for who, line in (("meg", "/next"), ("meg", "/attack target:Count"), ("jack", "/attack target:Duke")):
        assert "waiting for Meg" in await table.refused(who, line)
    await table.do("jack", "/attack target:Count", TIE)
    await table.expect(waiting=["Meg"])


@pytest.mark.parametrize("line", ["/npc remove name:Meg", "/set target:Meg down:true"])
async def test_an_attack_that_lapses_unrolled_costs_nothing(table, line):
    await start(table, Meg="", Duke="")
    await gm(table, "/set target:Duke bonus:2", "/attack target:Meg as:Duke", line)
    await table.expect(waiting=[], round=1)
    await table.expect("Duke", acted=False, bonus=2, target=None)


async def test_the_down_can_neither_act_nor_be_fought(table):
    await start(table, Meg="", Duke="")
    await gm(table, "/set target:Meg down:true")
    for line in ("/next", "/initiative", "/check", "/stance stance:normal", "/target target:Duke"):
        assert "is down" in await table.refused("meg", line)
    for line in ("/attack target:Meg", "/target target:Meg", "/check against:Meg"):
        assert "is down" in await table.refused("gm", line)
    await table.expect(turn="Duke")


async def test_a_gm_acts_by_default_as_the_npc_whose_turn_it_is_or_the_only_one_who_could(table):
    await start(table, Meg="", Jack="", Duke="", Count="")
    assert "Duke or Count" in await table.refused("gm", "/attack target:Meg")
    await gm(table, "/attack target:Meg as:Duke", "/attack target:Jack")
    await table.expect("Count", target="Jack")
    await gm(table, "/encounter scene", "/set target:Count initiative:1", "/stunt description:x")
    await table.expect("Count", bonus=1)


async def test_a_gms_only_npc_is_the_default_even_when_down(table):
    await start(table, Meg="", Duke="favors 1")
    await gm(table, "/set target:Duke down:true", "/favor spend")
    assert await totals(table, "gm", "/attack target:Meg") == [0, 0]
