"""F1-F4 and F6: checks, initiative, the exchange, its reward and stances."""

import pytest

from tests.fudge.cast import TIE, gm, next_round, start, totals


async def test_a_check_succeeds_by_reaching_its_difficulty(table):
    await start(table, Meg="Climbing Good, Fencing Superb")
    assert "succeeds: Fair" in await table.do("meg", "/check", "-000")
    assert "fails: Mediocre" in await table.do("meg", "/check", "--00")
    assert "succeeds: Superb+1" in await table.do("meg", "/check skill:fen difficulty:superb+1", "+000")
    assert "fails: Terrible-2" in await table.do("meg", "/check skill:Poor difficulty:-4", "---0")
    await table.expect("Meg", acted=False)


async def test_an_opposed_check_must_beat_the_other_who_bears_their_own_burdens(table):
    await start(table, Meg="Fencing Fair, Wit Good", Duke="Fencing Superb, Wit Poor")
    await gm(table, "/set target:Duke doubles:1 bonus:3", "/condition target:Duke name:drunk mod:-1")
    await gm(table, "/encounter light level:dark")
    assert "fails" in await table.do("meg", "/check skill:Wit against:Duke mod:1", "-000 0000")
    await table.expect(totals=[-1, -1])
    assert "succeeds" in await table.do("meg", "/check skill:Wit against:Duke mod:1", TIE)
    assert "not both" in await table.refused("meg", "/check against:Duke difficulty:Good")
    assert "own opponent" in await table.refused("meg", "/check against:Meg")
    assert "Did you mean Great" in await table.refused("meg", "/check difficulty:Graet")


async def test_initiative_takes_wounds_but_neither_light_nor_conditions_and_does_not_bind(table):
    await start(table, Meg="Fencing Great", Duke="")
    await gm(table, "/set target:Meg doubles:1 bonus:2", "/condition target:Meg name:dazed mod:-3")
    await gm(table, "/encounter light level:dark")
    assert await totals(table, "meg", "/initiative mod:3", "+000") == [5]
    await table.do("gm", "/next as:Duke")
    await table.expect(turn="Meg", round=1)


async def test_the_defender_can_win_and_the_gm_chooses_for_an_npc(table):
    await start(table, Meg="", Duke="Fencing Great")
    reply = await table.do("meg", "/attack target:Duke mod:1", "-000 +000")
    assert reply.labels == ["Damage 1", "Bonus +2"]
    await table.expect(totals=[0, 3], waiting=["Duke"])
    await table.refused("meg", "press Bonus")
    await table.press("gm", "Bonus")
    await table.expect("Duke", bonus=2, acted=False)


async def test_a_tie_gains_nothing_and_uses_both_bonuses_up(table):
    await start(table, Meg="", Duke="")
    await gm(table, "/set target:Meg bonus:2", "/set target:Duke bonus:2")
    assert "tie" in await table.do("meg", "/attack target:Duke", TIE)
    state = await table.state()
    assert (state["round"], state["totals"], state["Meg"]["bonus"], state["Duke"]["bonus"]) == (
        2,
        [2, 2],
        0,
        0,
    )


async def test_one_who_holds_off_keeps_bonus_and_action_but_not_a_second_exchange(table):
    await start(table, Meg="", Duke="Fencing Good", Count="")
    await gm(table, "/target target:Count as:Duke", "/set target:Duke bonus:3")
    assert "holds off" in await table.do("meg", "/attack target:Duke", "0000 ++00")
    await table.expect(totals=[0, 2], waiting=[])
    await table.expect("Duke", bonus=3, acted=False, target="Count")
    assert "had their exchange" in await table.refused("gm", "/attack target:Meg as:Duke")
    assert await totals(table, "gm", "/attack target:Count as:Duke") == [3, 0]


async def test_one_who_has_acted_holds_off_unasked(table):
    await start(table, Meg="", Duke="")
    await table.do("meg", "/next")
    assert "holds off" in await table.do("gm", "/attack target:Meg", "0000 ++00")
    await table.expect(waiting=[], round=2)


async def test_an_asked_defender_may_stunt_and_then_defend_with_a_skill_and_mod(table):
    await start(table, Meg="Fencing Poor, Dancing Great", Duke="")
    assert (await table.do("gm", "/attack target:Meg as:Duke")).labels == [
        "Normal",
        "Aggressive",
        "Defensive",
    ]
    await table.do("meg", "/stunt description:sand")
    assert await totals(table, "meg", "/defend skill:Dancing mod:2 stance:defensive") == [0, 6]
    assert "No attack is waiting" in await table.refused("meg", "/defend")


@pytest.mark.parametrize("line", ["/target", "/stunt description:trap setup:true"])
async def test_an_asked_defender_who_turns_away_only_holds_off(table, line):
    await start(table, Meg="", Duke="")
    await table.do("gm", "/attack target:Meg as:Duke")
    await table.do("meg", line)
    assert "holds off" in await table.do("meg", "/stance stance:normal", "0000 +000")
    await table.expect(totals=[0, 1], waiting=[])


async def test_a_stance_declared_or_rolled_with_is_not_asked_for_again(table):
    await start(table, Meg="", Jack="", Duke="", Count="", Baron="")
    await table.do("jack", "/stance stance:aggressive")
    assert await totals(table, "gm", "/attack target:Jack as:Baron", "0000 +000") == [0, 0]
    await table.do("meg", "/target target:Baron")
    await table.do("gm", "/attack target:Meg as:Duke")
    await table.press("meg", "Defensive", TIE)
    assert await totals(table, "gm", "/attack target:Meg as:Count", "-000 0000") == [-1, -1]
    assert "fixed" in await table.refused("meg", "/stance stance:normal")
    assert "fixed" in await table.refused("meg", "/attack target:Baron stance:aggressive")
    await next_round(table)
    await table.expect("Meg", stance="normal")


@pytest.mark.parametrize(
    ("options", "bonus", "offered"),
    [
        ("mod:1", 0, ["Damage 1", "Bonus +1"]),
        ("mod:2", 3, ["Damage 4", "Bonus +3"]),
        ("mod:20", 0, ["Damage 1", "Bonus +4"]),
        ("mod:20 stance:aggressive", 0, ["Damage 2", "Bonus +5"]),
        ("mod:20 stance:defensive", 1, ["Damage 1", "Bonus +3"]),
    ],
)
async def test_the_rewards_on_offer(table, options, bonus, offered):
    await start(table, Meg="", Duke="")
    await gm(table, f"/set target:Meg bonus:{bonus}")
    assert (await table.do("meg", f"/attack target:Duke {options}", TIE)).labels == offered


@pytest.mark.parametrize(
    ("held", "mod", "bonus", "checks"),
    [(0, 0, 0, 0), (0, 2, 1, 0), (1, 0, 0, 1)],
    ids=["none", "bonus", "damage"],
)
async def test_a_lone_reward_is_taken_without_asking(table, held, mod, bonus, checks):
    await start(table, Meg="defensive", Duke="")
    await gm(table, f"/set target:Meg bonus:{held}")
    await table.do("meg", f"/attack target:Duke mod:{mod}", TIE)
    state = await table.state()
    assert (state["waiting"], state["Meg"]["bonus"], state["Duke"]["checks"]) == ([], bonus, checks)


async def test_a_new_bonus_replaces_the_old_under_the_house_cap(table):
    await start(table, Meg="", Duke="")
    await gm(table, "/encounter house rule:bonus_cap value:2", "/set target:Meg bonus:9")
    await table.do("meg", "/attack target:Duke", TIE)
    await table.press("meg", "Bonus")
    await table.expect("Meg", bonus=2)


async def test_a_standing_stance_is_the_default_answer(table):
    await start(table, Meg="aggressive", Duke="")
    await table.do("gm", "/attack target:Meg as:Duke")
    assert await totals(table, "gm", "/next round:true", "0000 ++00") == [0, 1]
    await table.expect("Duke", checks=2)


async def test_a_gms_stance_is_the_npcs_while_a_player_is_being_asked(table):
    await start(table, Duke="", Meg="")
    await gm(table, "/attack target:Meg", "/stance stance:defensive")
    await table.expect(waiting=["Meg"])
    assert await totals(table, "gm", "/defend", "0000 +000") == [1, 1]
