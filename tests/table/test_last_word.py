"""T9-T11: conditions, `/set`, `/undo` and scenes."""

from tests.fudge.cast import TIE, gm, next_round, start, totals


async def test_a_condition_counts_this_round_as_its_first_and_can_be_replaced_or_removed(table):
    await start(table, Meg="")
    await gm(table, "/condition target:Meg name:Dazed mod:-9", "/condition target:Meg name:inspired mod:1")
    await gm(table, "/condition target:Meg name:dazed mod:-2 rounds:2")
    seen = []
    for _ in range(3):
        seen += await totals(table, "meg", "/check", "0000")
        await next_round(table)
    await gm(table, "/condition target:Meg name:INSPIRED rounds:0")
    assert seen + await totals(table, "meg", "/check", "0000") == [-1, -1, 1, 0]


async def test_the_disarmed_are_unarmed_for_that_time(table):
    await start(table, Meg="", Duke="")
    await gm(table, "/condition target:Duke name:Disarmed rounds:1")
    assert await totals(table, "meg", "/attack target:Duke", "0000 ++00") == [0, 0]
    assert await totals(table, "meg", "/attack target:Duke") == [0, 0]


async def test_set_replaces_the_whole_bonus_and_gives_a_fresh_turn_in_public(table):
    await start(table, Meg="", Duke="", Count="")
    await table.do("meg", "/stunt description:leap")
    assert not (await table.do("gm", "/set target:Meg bonus:0")).private
    await table.do("meg", "/attack target:Duke", TIE)
    await gm(table, "/set target:Meg acted:false")
    assert await totals(table, "meg", "/attack target:Duke") == [0, 0]
    await table.refused("gm", "/set target:Meg")
    await table.refused("gm", "/set target:Meg checks:2 doubles:2")


async def test_undo_takes_back_clicks_dice_and_even_the_end(table):
    await start(table, Meg="", Duke="")
    states = [await table.state()]
    await table.do("meg", "/attack target:Duke", "0000 +000")
    states.append(await table.state())
    await table.press("gm", "Damage")
    states.append(await table.state())
    await gm(table, "/encounter end")
    await table.refused("meg", "/undo")
    for state in reversed(states):
        assert not (await table.do("gm", "/undo")).private
        assert await table.state() == state


async def test_a_player_undoes_only_their_own_latest_action_that_rolled_nothing(table):
    await start(table, Duke="")
    await table.do("meg", "/target target:Duke")
    assert "not yours" in await table.refused("jack", "/undo")
    await table.do("meg", "/undo")
    await table.expect(order=["Duke"])
    await table.do("meg", "/attack target:Duke", TIE)
    assert "rolled dice" in await table.refused("meg", "/undo")


async def test_a_scenes_end_keeps_only_initiative_light_and_lasting_wounds(table):
    await start(table, Meg="", Duke="")
    await next_round(table)
    await gm(table, "/set target:Meg initiative:2 bonus:1 checks:1 doubles:1", "/encounter light level:dark")
    await gm(table, "/stunt description:x as:Meg", "/condition target:Meg name:wet mod:-1")
    await table.do("meg", "/attack target:Duke stance:aggressive mod:9", TIE)
    await gm(table, "/set target:Duke bonus:3", "/encounter scene")
    await table.expect(round=1, waiting=[], light="dark")
    await table.expect("Meg", initiative=2, checks=0, doubles=1, acted=False, stance="normal", conditions={})
    await table.expect("Duke", target=None, bonus=0)
