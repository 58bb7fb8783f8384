"""`/forget`, checked against every row of the database."""

import discord
import pytest
from sqlalchemy import update

from bot.refusal import Refusal
from bot.storage.schema import players, snapshots
from bot.storage.writer import Change
from tests.campaign.shelves import everything, exported, log_of, traces
from tests.harness import text_of

# Everything that the user who leaves is called, or types, has this in it.
MARK = "zq"
SHEETS = {
    "fudge": "Zqfencing Superb, Zqleaping Good, zq rapier",
    "pyrates": "Dexterity 20, Zqfencing 9, Zqleaping 9 (Agility), zqharpoon (damage 1), pistol",
}
SECRET = {"fudge": "Poisoncraft Poor, boxes 9", "pyrates": "Poisoncraft 1"}
WITS = {"fudge": {}, "pyrates": {"attribute": "Wits"}}


async def forget(table, who="zquser"):
    asked = await table.do(who, "/forget")
    assert asked.private and asked.labels == ["Erase", "Keep"]
    assert "is erased" in await table.press(who, "Erase")
    assert await traces(table, MARK, table.person(who).id) == []


async def start(table, rules, gm="gm", **options):
    table.dice.seed(3)
    await table.do(gm, f"/encounter start rules:{rules}", **options)
    await table.do(gm, "/npc add name:Milady hidden:true", sheet=SECRET[rules])
    await table.do("jack", "/target target:Milady")


@pytest.mark.parametrize("rules", SHEETS)
async def test_a_player_is_erased_and_the_fights_go_on(table, rules):
    await table.do("zquser", "/character create name:Zqfirst", sheet=SHEETS[rules])
    await table.do("zquser", "/bestiary save name:Zqbeast", sheet=SHEETS[rules])
    await table.refused("zquser", "/npc add name:Zqoffer")
    old = table.beside("old")
    await start(old, rules)
    await old.do("zquser", "/stunt description:zqswing skill:Zqleaping")
    await old.do("gm", "/encounter end")

    await start(table, rules)
    await table.do("zquser", "/initiative skill:Zqfencing mod:30 reason:zqspeed")
    await table.do("gm", "/initiative as:Zqfirst")
    await table.do("zquser", "/character edit rename:Zqsecond")
    await table.do("zquser", "/macro save name:zqmacro dice:2d6")
    await table.do("zquser", '/roll dice:"zqmacro # zqcomment" secret:gm')
    await table.do("zquser", "/check skill:Zqleaping reason:zqlook")
    if rules == "pyrates":
        await table.do("zquser", '/plan actions:"zqclimb, fight"')
        await table.press("zquser", "No roll")
    await table.do("zquser", "/attack target:Milady skill:Zqfencing")
    await table.do("gm", "/undo")
    await table.do("gm", "/attack as:Zqsecond target:jack skill:Zqfencing")
    mention = table.person("zquser").mention
    await table.do("gm", "/check as:Milady skill:0", reason=f"watching {mention}", **WITS[rules])
    assert (await table.state())["waiting"] == ["jack"]

    await forget(table)
    await table.expect(order=["Milady", "jack"], waiting=[])
    assert "nothing left to undo" in await table.refused("gm", "/undo")
    assert MARK not in text_of(table.tracker).lower()
    await table.restart()
    await table.do("jack", "/attack target:Milady")
    await table.do("gm", "/undo")
    await table.do("gm", "/next round:true")
    await table.expect(round=2)
    for channel in (old, table):
        log = await log_of(channel, "jack")
        assert "Someone" in log and "cannot be read" not in log and "Poisoncraft" not in log
    assert await traces(table, MARK, table.person("zquser").id) == []


async def test_a_defence_given_for_a_blow_that_still_waits_is_erased(table):
    await table.do("zquser", "/character create name:Zqfirst", sheet=SHEETS["pyrates"])
    await start(table, "pyrates")
    await table.do("zquser", "/target target:Milady")
    await table.do("gm", "/attack target:jack")
    await table.do("zquser", "/defend skill:Zqleaping")
    await forget(table)
    await table.press("jack", "Parry")
    await table.expect(waiting=[], order=["Milady", "jack"])


@pytest.mark.parametrize("rules", SHEETS)
async def test_a_gm_is_erased_and_hidden_npcs_stay_hidden(table, rules):
    old = table.beside("old")
    await start(old, rules, gm="zquser", title="Zqold")
    await old.do("zquser", "/encounter gm user:gm")
    await old.do("gm", "/encounter end")
    await start(table, rules, gm="zquser", title="Zqtitle")
    await table.do("zquser", "/initiative as:Milady mod:1 reason:zqspeed")
    await table.do("zquser", "/stunt description:zqswing")

    await forget(table)
    for who in ("jack", "zquser"):
        await table.refused(who, "/npc reveal name:Milady")
        await table.refused(who, f"/encounter gm user:{who}")
        await table.refused(who, "press Details", on=table.tracker)
        assert "Poisoncraft" not in await log_of(table, who)
    await table.do("jack", "/attack target:Milady")
    assert not any("Poisoncraft" in text_of(message) for message in table.public())

    role = table.guild.create_role("Staff", permissions=discord.Permissions(manage_channels=True))
    table.person("staff", roles=[role])
    await table.do("staff", "/encounter gm user:gm")
    await table.do("gm", "/next round:true")
    await table.expect("Milady", sheet=SECRET[rules])
    assert "Poisoncraft" in await log_of(old, "gm")


async def test_other_people_and_fights_they_were_never_in_are_untouched(table):
    await start(table, "fudge")
    await table.do("jack", '/bestiary save name:Page sheet:"Fencing Poor"')
    before = await everything(table)
    await table.do("zquser", "/character create name:Zqfirst")
    await table.do("zquser", "/forget")
    await table.press("zquser", "Keep")
    assert list(await exported(table, "zquser", "character")) == ["Zqfirst"]
    await forget(table)
    await forget(table)
    assert await everything(table) == before


async def test_a_damaged_fight_that_they_were_in_is_cleared(table):
    await start(table, "fudge")
    await table.do("zquser", "/initiative")
    store = table.bot.store
    await store.database.commit(Change(update(snapshots).values(state=b'{"name": "zquser", ')))
    store.channels.cache.clear()
    await forget(table)
    await table.do("jack", "/initiative")
    await table.expect(order=["jack"])


async def test_characters_that_cannot_be_read_can_still_be_erased(table):
    await start(table, "fudge")
    await table.do("zquser", "/initiative")
    store, theirs = table.bot.store, players.c.user_id == table.person("zquser").id
    await store.database.commit(Change(update(players).where(theirs).values(state=b'{"zq')))
    store.players.cache.clear()
    await forget(table)
    await table.expect(order=["Milady", "jack"])


async def test_an_erasure_that_is_cut_short_does_not_claim_to_be_done(table, monkeypatch):
    async def busy(*_):
        raise Refusal("Someone else changed that at the same moment.")

    await start(table, "fudge")
    await table.do("zquser", "/initiative")
    await table.do("zquser", "/forget")
    with monkeypatch.context() as patch:
        patch.setattr(table.bot.desk.service, "perform", busy)
        assert "same moment" in await table.refused("zquser", "press Erase")
    await forget(table)
