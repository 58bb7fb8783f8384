"""F8 and F9: being outnumbered, and no-name groups."""

from tests.fudge.cast import TIE, gm, next_round, start, totals


async def test_each_opponent_beyond_the_first_costs_one(table):
    await start(table, Meg="", Duke="", Count="", Baron="")
    await gm(table, "/target target:Meg as:Count", "/target target:Meg as:Baron")
    assert await totals(table, "meg", "/attack target:Duke", "++00 0000") == [0, 0]
    await gm(table, "/set target:Baron down:true")
    assert "holds off" in await table.do("gm", "/attack target:Meg as:Count", "0000 ++00")
    await table.expect(totals=[0, 1])


async def test_a_spread_costs_one_for_each_extra_and_hits_the_most_hurt_in_full(table):
    await start(table, Meg="")
    assert "mook" in await table.do("gm", "/npc add name:Guards count:5", sheet="boxes 2")
    await gm(table, "/wound target:Guards amount:2")
    assert await totals(table, "meg", "/attack target:Guards spread:3 mod:7") == [1, 0]
    await table.press("meg", "Damage")
    await table.expect("Guards", standing=5, members=[[0, 1], [1, 0], [1, 0], [0, 0], [0, 0]], penalty=0)


async def test_a_spread_is_refused_if_there_are_not_that_many_to_hit(table):
    await start(table, Meg="", Duke="")
    assert "not a group" in await table.refused("meg", "/stance stance:normal spread:2")
    await gm(table, "/npc add name:Guards count:2")
    assert "not a group" in await table.refused("meg", "/attack target:Duke spread:2")
    assert "Fewer than 3" in await table.refused("meg", "/attack target:Guards spread:3")
    assert "Fewer than 3" in await table.refused("meg", "/stance stance:normal spread:3")
    await table.refused("meg", "/attack target:Guards spread:0")


async def test_a_spread_shrinks_as_members_fall_and_is_free_when_holding_off(table):
    await start(table, Meg="", Duke="")
    await gm(table, "/npc add name:Rats count:3 sheet:mook")
    await table.do("meg", "/stance stance:normal spread:3")
    await gm(table, "/wound target:Rats amount:1")
    assert await totals(table, "meg", "/attack target:Rats mod:3") == [1, 0]
    await table.press("meg", "Damage")
    await table.expect("Rats", down=True, standing=0, members=[])

    await gm(table, "/heal target:Rats what:all")
    await next_round(table)
    await table.do("meg", "/stance stance:normal spread:3")
    await table.do("meg", "/next")
    assert await totals(table, "gm", "/attack target:Meg as:Rats", "--00 0000") == [-2, -2]


async def test_a_group_shares_itself_out_and_deals_one_fighters_damage(table):
    await start(table, Meg="", Jack="")
    await gm(table, "/npc add name:Guards count:5")
    await table.do("jack", "/target target:Guards")
    assert await totals(table, "meg", "/attack target:Guards", "++00 0000") == [0, 0]
    await table.do("gm", "/attack target:Jack")
    assert (await table.press("jack", "Normal", TIE)).labels == ["Damage 1", "Bonus +1"]


async def test_a_group_is_outnumbered_only_by_heads_beyond_its_own(table):
    await start(table)
    await gm(table, "/npc add name:Crew count:5", "/npc add name:Guards count:3")
    assert await totals(table, "gm", "/attack target:Guards as:Crew") == [0, -2]


async def test_a_group_rolls_as_its_least_hurt_and_its_fallen_stay_down(table):
    await start(table)
    await gm(table, "/npc add name:Guards count:2", *["/wound target:Guards amount:9"] * 3)
    await table.expect("Guards", members=[[0, 1]], penalty=-1, down=False)
    await gm(table, "/heal target:Guards", "/wound target:Guards amount:1", "/encounter scene")
    await table.expect("Guards", members=[[0, 0]])
    await gm(table, *["/wound target:Guards amount:9"] * 2, "/encounter scene", "/heal target:Guards")
    await table.expect("Guards", down=True)
    await table.refused("gm", "/wound target:Guards amount:1")
    await gm(table, "/heal target:Guards what:all")
    await table.expect("Guards", members=[[0, 0], [0, 0]], down=False)


async def test_one_members_fall_is_told_as_anyones(table):
    await start(table, Meg="")
    await table.do("gm", "/npc add name:Guards count:2", sheet="mook")
    assert "One of Guards takes 1 damage and goes down" in await table.do(
        "gm", "/wound target:Guards amount:1"
    )
