"""T1-T3: tables, open tables and joining."""

import pytest

from tests.fudge.cast import TIE, gm, start


async def thread_of(table):
    channel = table.bot.get_channel(table.channel.id)
    message = await channel.send("Meanwhile, below decks")
    thread = await message.create_thread(name="below")
    await table.env.settle()
    return table.beside(next(one for one in table.channel.threads if one.id == thread.id))


async def test_a_channel_holds_one_fight_and_players_act_only_as_their_own(table):
    await start(table, Meg="", Jack="", Duke="")
    assert (await table.refused("meg", "/encounter start")).labels == []
    for name in ("Jack", "Duke"):
        assert "only as your own" in await table.refused("meg", f"/next as:{name}")
    await gm(table, "/next as:Jack")
    assert "no fight" in await table.beside("other").refused("gm", "/next")
    await table.refused("gm", "/encounter start")
    await table.press("gm", "End that fight")
    await table.expect(order=[])


async def test_a_thread_starts_with_its_parents_game_and_house_rules_even_after_an_undo(table):
    await start(table, "rules:pyrates")
    await gm(table, "/encounter house rule:sweep_absorb value:7")
    thread = await thread_of(table)
    await gm(thread, "/encounter start", "/undo", "/encounter start")
    await thread.expect(rules="pyrates")
    assert "7" in await thread.do("gm", "/encounter house rule:sweep_absorb")


async def test_only_the_opening_attack_invents_its_target(table):
    await table.do("daniel", "/attack target:Dan", TIE)
    await table.expect(order=["daniel", "Dan"])
    await table.refused("daniel", "/attack target:Cook")
    await table.press("daniel", "Add Cook as an NPC", "+000 0000")
    await table.expect("daniel", target="Cook")


async def test_at_an_open_table_people_are_gms_to_npcs_and_players_to_their_own(table):
    await table.do("meg", "/attack target:Guard", TIE)
    await table.do("jack", "/initiative", "0000")
    await table.expect(order=["jack", "meg", "Guard"])
    for line in ("/next as:meg", "/set target:meg bonus:1", "/initiative", "/stunt description:x bonus:3"):
        await table.refused("jack", line)
    await table.do("jack", "/set target:jack bonus:1")
    await table.do("jack", "/attack target:meg as:Guard")
    await table.refused("jack", "press Normal")
    await table.press("meg", "Normal", "+000 0000")
    await table.press("jack", "Damage")
    await table.do("jack", "/encounter gm user:jack")
    assert "GM" in await table.refused("meg", "/npc add name:Cook")


async def test_nobody_grants_themselves_favors_from_beside_an_open_table(table):
    await table.do("meg", "/attack target:Guard", TIE)
    await table.do("jack", "/character create name:Jack")
    assert "own character's GM" in await table.refused("jack", "/favor grant target:Jack")


@pytest.mark.parametrize(
    ("who", "line", "dice"),
    [
        ("meg", "/initiative", "0000"),
        ("meg", "/attack target:Duke", TIE),
        ("meg", "/stunt description:leap", ""),
        ("meg", "/target target:Duke", ""),
        ("meg", "/encounter add user:meg", ""),
        ("gm", "/attack target:@meg", ""),
        ("gm", "/wound target:@meg amount:1", ""),
    ],
)
async def test_ways_of_joining_bring_the_active_character_for_this_game(table, who, line, dice):
    for name, rules in (("Anne", "fudge"), ("Bess", "fudge"), ("Cat", "pyrates")):
        await table.do("meg", f"/character create name:{name} rules:{rules}")
    await table.do("meg", "/character use name:anne")
    await start(table, Duke="")
    await table.do(who, line, dice)
    assert sorted((await table.state())["order"]) == ["Anne", "Duke"]


async def test_neither_a_refusal_nor_a_check_joins_anybody(table):
    await start(table, Duke="")
    await table.refused("meg", "/attack target:@jack skill:Origami")
    await table.do("meg", "/check", "+000")
    await table.expect(order=["Duke"], totals=[1])
    assert "no characters" in await table.refused("meg", "/character show")


async def test_a_plain_character_has_the_display_name_in_each_game(table):
    await start(table, "rules:pyrates")
    await gm(table, "/encounter add user:meg", "/encounter end", "/encounter start rules:fudge")
    await gm(table, "/npc add name:Jack", "/encounter add user:meg", "/encounter add user:jack")
    await table.expect(order=["Jack", "meg", "jack 2"])
    await table.do("meg", "/character edit name:meg", sheet="Fencing Good")
    await table.expect("meg", sheet="Fencing Good")
    await gm(table, "/encounter end")
    assert "1 scrape" in await table.do("meg", "/wound target:meg amount:1")


async def test_a_character_is_in_one_fight_and_carries_doubles_and_favors_to_the_next(table):
    await start(table, Meg="")
    await gm(table, "/set target:Meg checks:1 doubles:2 favors:3 bonus:2 initiative:4 down:true")
    other = table.beside("other")
    await start(other)
    assert "only one at a time" in await other.refused("gm", "/encounter add user:meg")
    await other.refused("meg", "/encounter add user:meg")
    await other.press("meg", "Leave the other fight")
    await other.expect("Meg", checks=0, doubles=2, favors=3, bonus=0, initiative=None, down=False)
    await table.expect(order=[])
    assert "two fights" in await table.refused("gm", "/undo")


async def test_one_who_is_down_is_healed_before_joining(table):
    await table.do("meg", "/character create name:Meg", sheet="boxes 1")
    for _ in range(2):
        await table.do("meg", "/wound amount:5")
    await start(table)
    assert "still down" in await table.refused("meg", "/initiative")
    await gm(table, "/heal target:@meg", "/encounter add user:meg")
    await table.expect("Meg", down=False, doubles=0)


async def test_one_name_in_both_games_survives_export_and_import(table):
    for rules in ("fudge", "pyrates"):
        await gm(table, f"/encounter start rules:{rules}", "/encounter add user:meg", "/encounter end")
    saved = await (await table.do("meg", "/character export")).file()
    for _ in range(2):
        await table.do("jack", "/character import", file=("crew.json", saved))
        assert await (await table.do("jack", "/character export")).file() == saved


@pytest.mark.parametrize(
    "line, option",
    [("/wound", "target"), ("/wound amount:1", "target"), ("/heal", "target"), ("/check", "as")],
)
async def test_a_gm_who_names_nobody_is_told_the_option_that_the_command_has(table, line, option):
    await start(table, Meg="", Duke="", Count="")
    assert f"Add {option}: with Duke or Count" in await table.refused("gm", line)
