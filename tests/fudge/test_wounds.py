"""F7, F10, F11 and F12: wounds, weapons and light, Favors, and contests."""

import pytest

from tests.fudge.cast import TIE, gm, next_round, start, totals


async def test_scratches_fill_the_boxes_in_ever_shorter_runs(table):
    await start(table, Duke="boxes 2")
    seen = []
    for _ in range(6):
        await gm(table, "/wound target:Duke amount:1")
        duke = (await table.state())["Duke"]
        seen.append("down" if duke["down"] else (duke["checks"], duke["doubles"], duke["penalty"]))
    assert seen == [(1, 0, 0), (2, 0, 0), (0, 1, -1), (1, 1, -1), (0, 2, -2), "down"]


@pytest.mark.parametrize(("sheet", "penalty"), [("ignores 1", -2), ("pain 2", -6), ("ignores 2, pain 3", -3)])
async def test_gifts_and_faults_change_what_doubles_cost(table, sheet, penalty):
    await start(table, Duke=sheet)
    await gm(table, *["/wound target:Duke amount:99"] * 3)
    await table.expect("Duke", doubles=3, penalty=penalty, down=False)


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("/heal target:Duke what:minor", (0, 2, True)),
        ("/heal target:Duke", (1, 1, False)),
        ("/heal target:Duke what:all", (0, 0, False)),
        ("/encounter scene", (0, 2, False)),
    ],
)
async def test_each_kind_of_recovery_does_only_its_own_part(table, line, after):
    await start(table, Duke="")
    await gm(table, "/set target:Duke checks:1 doubles:2 down:true", line)
    duke = (await table.state())["Duke"]
    assert (duke["checks"], duke["doubles"], duke["down"]) == after


async def test_a_healed_mook_gets_up_with_an_open_box(table):
    await start(table, Thug="mook")
    await gm(table, "/wound target:Thug amount:3")
    await table.expect("Thug", down=True)
    await gm(table, "/heal target:Thug")
    await table.expect("Thug", down=False, checks=2)


@pytest.mark.parametrize(
    ("meg", "duke", "light", "expected"),
    [
        ("unarmed", "", "normal", [-2, 0]),
        ("unarmed, brawler", "brawler", "normal", [-1, 0]),
        ("unarmed", "unarmed", "normal", [0, 0]),
        ("", "night vision", "dark", [-2, 0]),
        ("night vision", "unarmed", "pitch black", [0, -5]),
    ],
)
async def test_weapons_and_light(table, meg, duke, light, expected):
    await start(table, Meg=meg, Duke=duke)
    await table.do("gm", "/encounter light", level=light)
    assert await totals(table, "meg", "/attack target:Duke") == expected


async def test_a_heroic_attack_stands_outside_the_round(table):
    await start(table, Meg="favors 2", Jack="", Duke="ask")
    await gm(table, "/stance stance:normal as:Duke")
    await table.do("meg", "/attack target:Duke", TIE)
    await gm(table, "/set target:Meg doubles:3 bonus:2 down:true", "/set target:Duke bonus:4")
    await table.do("jack", "/target target:Duke")
    assert "/favor spend" in await table.refused("meg", "/attack target:Duke")
    await table.do("meg", "/favor spend")
    await table.refused("meg", "/favor spend")
    await table.refused("meg", "/stunt description:crawl")
    assert await totals(table, "meg", "/attack target:Duke") == [2, 0]
    await table.expect(waiting=[], round=1)
    await table.expect("Duke", checks=3, target="Jack", bonus=4)
    await table.expect("Meg", down=True, target=None, bonus=0, favors=1)


async def test_the_heros_foe_is_not_asked_and_gains_nothing(table):
    await start(table, Meg="", Duke="favors 1", Count="")
    await gm(table, "/set target:Duke down:true", "/next as:Count", "/favor spend as:Duke")
    assert "holds off" in await table.do("gm", "/attack target:Meg", "0000 +000")
    await table.expect("Meg", acted=False, target=None, bonus=0)


async def test_a_heroic_check_is_the_one_move_and_a_standing_favor_buys_none(table):
    await start(table, Meg="favors 1")
    await gm(table, "/set target:Meg doubles:2", "/favor grant target:Meg")
    await table.refused("meg", "/favor grant target:Meg")
    await table.do("meg", "/favor spend")
    assert await totals(table, "meg", "/check", "0000") == [-2]
    await gm(table, "/set target:Meg down:true")
    assert "/favor spend" in await table.refused("meg", "/check")
    await table.do("meg", "/favor spend")
    assert await totals(table, "meg", "/check", "0000") == [0]
    await table.refused("meg", "/check")
    assert "no Favors" in await table.refused("meg", "/favor spend")


async def test_a_contest_has_its_own_skill_and_boxes_and_no_weapons_or_light(table):
    await table.do(
        "meg", "/character create name:Meg", sheet="Fencing Superb, Running Good, boxes 5, unarmed"
    )
    await table.do("meg", "/wound amount:9")
    await start(table, "contest:running", Duke="Fencing Superb, boxes 1")
    await gm(table, "/encounter light level:dark")
    assert await totals(table, "meg", "/attack target:Duke") == [0, 0]
    await gm(table, "/wound target:Meg amount:4", "/wound target:Duke amount:3")
    await table.expect("Meg", checks=0, doubles=1, penalty=-2)
    await table.expect("Duke", checks=3, doubles=0)
    await next_round(table)
    assert await totals(table, "gm", "/initiative") == [0, -1]
    await gm(
        table, "/heal target:Meg what:all", "/encounter end", "/encounter start", "/encounter add user:meg"
    )
    await gm(table, "/wound target:Meg amount:4")
    await table.expect("Meg", checks=4, doubles=1)


async def test_a_groups_members_bring_their_own_number_of_boxes_to_a_contest(table):
    await start(table, "contest:Rhetoric")
    await gm(table, "/npc add name:Mob count:2", "/wound target:Mob amount:2")
    await table.expect("Mob", members=[[0, 1], [0, 0]])
