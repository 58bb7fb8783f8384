"""Who may give which command, limits, the export, and life between fights."""

import discord

from tests.fudge.cast import TIE, gm, start

GMS_ONLY = [
    *(f"/encounter {rest}" for rest in ("scene", "end", "export", "light level:dark", "gm user:meg")),
    *("/encounter add user:jack", "/encounter house rule:bonus_cap value:9", "/next round:true"),
    *("/npc add name:Cook", "/npc edit name:Duke sheet:mook", "/npc remove name:Duke"),
    *("/set target:Meg bonus:1", "/condition target:Meg name:lucky mod:1", "/favor grant target:Meg"),
    *("/wound target:Duke amount:1", "/heal target:Duke", "/heal target:everyone"),
]
FOREIGN = {
    "/attack target:Duke weapon:pistol": "weapon",
    "/attack target:Duke attribute:Wits": "attribute",
    "/stunt description:x attribute:Wits": "attribute",
    "/check attribute:Wits": "attribute",
    "/defend first:Duke": "first",
    "/wound target:Duke level:hurt": "level",
    "/set target:Duke loaded:0": "loaded",
    "/set target:Duke wounds:0,0,0,0,0": "wounds",
    "/shoot target:Duke": "shoot",
    "/plan actions:run": "plan",
    "/reload": "reload",
}
PAST_A_LIMIT = {
    f"/npc add name:{'n' * 41}": "40",
    "/npc add name:Horde count:51": "50",
    "/npc add name:Horde count:0": "50",
    f"/npc add name:Cook sheet:{'s' * 1501}": "1,500",
    f"/stunt description:{'d' * 301}": "300",
    f"/check reason:{'r' * 301}": "300",
    "/check mod:100": "99",
    "/check skill:-100": "99",
    "/check difficulty:100": "99",
    "/initiative mod:-100": "99",
    "/condition target:Duke name:cursed mod:100": "99",
    "/wound target:Duke amount:0": "1 to 99",
    "/wound target:Duke amount:100": "1 to 99",
}


async def test_a_player_is_refused_the_gms_commands(table):
    await start(table, Meg="", Duke="")
    for line in GMS_ONLY:
        assert "GM" in await table.refused("meg", line), line


async def test_what_belongs_to_the_other_game_is_refused_by_name(table):
    await start(table, Meg="", Duke="")
    for line, named in FOREIGN.items():
        reply = await table.refused("gm", line)
        assert named in reply and "Fudge" in reply, line


async def test_limits_are_named(table):
    await start(table, Duke="")
    for line, limit in PAST_A_LIMIT.items():
        assert limit in await table.refused("gm", line), line


async def test_a_full_fight_takes_nobody_more(table):
    await start(table, "rules:pyrates")
    await gm(table, "/npc add name:Marine count:50", "/npc add name:Marine count:10")
    assert "60" in await table.refused("gm", "/npc add name:Cook")
    assert "60" in await table.refused("meg", "/initiative")


async def test_gms_are_added_and_removed_and_a_moderator_can_take_over(table):
    await start(table)
    await table.refused("gm", "/encounter gm user:gm")
    await gm(table, "/encounter gm user:meg")
    await table.do("meg", "/npc add name:Cook")
    await gm(table, "/encounter gm user:meg")
    await table.refused("meg", "/npc remove name:Cook")
    role = table.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    table.person("mod", roles=[role])
    assert "Take it over" in await table.refused("mod", "/encounter end")
    await table.do("mod", "/encounter gm user:mod")
    await table.do("mod", "/encounter end")


async def test_the_export_is_private_and_has_the_promised_shape(table):
    await start(table, Meg="favors 1")
    await gm(table, "/npc add name:Guards count:2")
    await table.do("meg", "/attack target:Guards", "++-0 0000")
    assert (await table.do("gm", "/encounter export")).private
    rolls = [
        {"who": "Meg", "dice": [1, 1, -1, 0], "total": 0},
        {"who": "Guards", "dice": [0] * 4, "total": 0},
    ]
    await gm(table, "/wound target:Guards amount:1")
    await table.expect(format=1, rules="fudge", round=2, turn="Meg", waiting=[], rolls=rolls)
    await table.expect("Meg", initiative=None, target="Guards", penalty=0, checks=0, doubles=0, favors=1)
    await table.expect("Guards", standing=2, members=[[1, 0], [0, 0]])
    assert "checks" not in (await table.state())["Guards"]


async def test_heal_everyone_leaves_the_npcs_alone(table):
    await start(table, Meg="", Jack="", Duke="")
    await gm(table, *(f"/wound target:{name} amount:4" for name in ("Meg", "Jack", "Duke")))
    await gm(table, "/heal target:everyone")
    assert [one["doubles"] for one in (await table.state())["combatants"]] == [0, 0, 1]


async def test_between_fights_commands_work_on_the_active_character(table):
    table.person("dm", roles=[table.guild.create_role("Game Master")])
    await table.do("meg", "/character create name:Meg", sheet="Fencing Great")
    await table.do("meg", "/wound amount:4")
    assert "succeeds: Good" in await table.do("meg", "/check", "0000")
    assert "no fight" in await table.refused("meg", "/check against:Duke")
    await table.refused("jack", "/heal target:@meg")
    await table.refused("meg", "/favor grant target:Meg")
    await table.do("dm", "/favor grant target:@meg amount:3")
    await table.do("dm", "/wound target:Meg amount:4")
    await table.do("meg", "/favor spend")
    await table.do("meg", "/heal")
    assert "1 serious" in await table.do("meg", "/wound")
    await start(table)
    await gm(table, "/encounter add user:meg")
    await table.expect("Meg", doubles=1, favors=2)


async def test_a_sheet_picks_its_own_game_or_else_takes_the_channels(table):
    await start(table, "rules:pyrates")
    for sheet, game in (("Fencing Good, pistol", "Fudge"), ("Melee 3", "Pyrates"), ("DEX 6", "Pyrates")):
        assert game in await table.do("meg", f"/character create name:{sheet[:3]}", sheet=sheet)
    await gm(table, "/encounter end", "/encounter start")
    await table.expect(rules="pyrates")


async def test_characters_are_edited_in_a_fight_but_deleted_only_outside_one(table):
    await start(table, Meg="Fencing Good, unarmed", Duke="")
    await table.refused("meg", "/character create name:meg")
    await table.refused("meg", "/character edit rename:duke")
    await table.beside("other").do("meg", "/character edit rename:Peg", sheet="no unarmed, boxes 4")
    await table.expect("Peg", sheet="Fencing Good, boxes 4")
    await table.refused("meg", "/character delete name:Peg")
    await table.do("meg", "/encounter leave")
    await table.do("meg", "/character delete name:Peg")
    await table.press("meg", "Delete")
    assert "no characters" in await table.refused("meg", "/character show")


async def test_a_plain_character_keeps_what_it_earned_when_given_a_sheet(table):
    await start(table)
    await gm(table, "/set target:@meg doubles:1 favors:2")
    await table.do("meg", "/character create name:Meg", sheet="Fencing Good")
    await table.expect("Meg", doubles=1, favors=2, sheet="Fencing Good, favors 2")


async def test_npcs_are_added_from_a_refusal_edited_and_removed(table):
    await table.refused("gm", "/npc add name:Duke", sheet="Fencing Good")
    await table.press("gm", "Start a Fudge fight")
    await gm(table, "/npc edit name:Duke sheet:unarmed")
    await table.do("meg", "/attack target:Duke", TIE)
    await table.expect(totals=[0, -1])
    assert "not an NPC" in await table.refused("gm", "/npc edit name:meg sheet:mook")
    await gm(table, "/npc remove name:meg")
    await table.expect(order=["Duke"], waiting=[])
