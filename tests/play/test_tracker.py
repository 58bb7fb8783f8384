"""The pinned tracker, and all that can go wrong with it."""

import asyncio

import discord
import pytest

from bot import create_bot
from bot.chat.callers import now
from bot.service.caller import Caller
from bot.service.fighting import Do
from tests.harness import labels, text_of
from tests.play.fights import duel

MESSAGE = "/channels/*/messages/*"


def requests(table, method, ending=""):
    sent = table.env.http_requests
    return [
        one
        for one in sent
        if one.method == method and one.path.startswith("/channels") and ending in one.path
    ]


def pinned(table):
    return [message.id for message in table.channel.pinned_messages()]


def without(table, *permissions):
    denied = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
    return table.beside(
        table.guild.create_text_channel("strict", overwrites={table.guild.default_role: denied})
    )


async def test_one_pinned_message_shows_the_whole_state(table):
    await duel(table, "pyrates")
    await table.do("gm", "/encounter light level:dark")
    await table.do("gm", "/set target:Duke bonus:2 initiative:9 wounds:1,0,0,0,0")
    await table.do("gm", "/condition target:Meg name:dizzy mod:-1 rounds:2")
    await table.do("gm", "/attack target:Meg as:Duke")
    await table.restart()
    await table.do("gm", "/set target:Meg loaded:0")

    assert pinned(table) == [table.tracker.id]
    text = text_of(table.tracker)
    for fact in ("Round 1", "dark", "▸ **Duke** (9) → Meg", "1 Scratch", "stunt +2", "musket loaded"):
        assert fact in text
    for fact in ("pistol empty", "dizzy −1 (through round 2)", "Waiting for **Meg**"):
        assert fact in text
    assert labels(table.tracker)[:6] == ["Attack", "Stunt", "Engage", "End turn", "Join", "Undo"]


async def test_it_comes_back_when_deleted(table):
    await duel(table)
    old = table.tracker
    role = table.guild.create_role("mod", permissions=discord.Permissions(manage_messages=True))
    await table.person("mod", roles=[role]).delete(old)
    assert table.tracker.id != old.id and pinned(table) == [table.tracker.id]


@pytest.mark.parametrize(
    ("status", "code"), [(404, 10008), (429, 30046), (400, 50083)], ids=["gone", "edit quota", "archived"]
)
async def test_it_is_posted_afresh_when_it_cannot_be_edited(table, status, code):
    await duel(table)
    old = table.tracker
    table.env.inject_error("PATCH", MESSAGE, status=status, code=code)
    await table.do("gm", "/wound target:Duke amount:2")
    assert table.tracker.id != old.id and "2 scrapes" in text_of(table.tracker)
    assert pinned(table) == [table.tracker.id]


async def test_a_locked_thread_costs_the_command_nothing(table):
    await duel(table)
    table.env.inject_error("PATCH", MESSAGE, status=400, code=50083)
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=160005)
    assert "takes 1 damage" in await table.do("gm", "/wound target:Duke amount:1")
    await table.do("gm", "/wound target:Duke amount:1")
    assert "2 scrapes" in text_of(table.tracker)


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 30003)], ids=["forbidden", "pins full"])
async def test_a_refused_pin_is_not_asked_for_again(table, status, code):
    table.env.inject_error("PUT", "/channels/*pins/*", status=status, code=code, times=None)
    await duel(table)
    assert "Duke" in text_of(table.tracker) and not pinned(table)
    assert len(requests(table, "PUT")) == 1


async def test_it_works_unpinned_without_the_permission_and_never_asks(table):
    table = without(table, "pin_messages")
    await duel(table)
    assert "Duke" in text_of(table.tracker) and not requests(table, "PUT")


async def test_without_leave_to_post_the_gm_is_told_and_play_goes_on(table):
    table = without(table, "embed_links")
    assert "cannot keep a tracker" in await table.do("gm", "/encounter start")
    await table.do("gm", "/npc add name:Duke")
    assert "Duke" in await table.do("gm", "/encounter show")
    assert not requests(table, "POST")


async def test_a_channel_that_keeps_refusing_is_left_alone(table):
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await duel(table)
    assert len(requests(table, "POST")) <= 3
    await table.expect(order=["Meg", "Duke"])


async def test_a_failed_edit_is_made_up_by_the_next(table):
    await duel(table)
    table.env.inject_error("PATCH", MESSAGE, status=500)
    await table.do("gm", "/wound target:Duke amount:1")
    await table.do("gm", "/wound target:Meg amount:2")
    assert "1 scrape" in text_of(table.tracker) and "2 scrapes" in text_of(table.tracker)


async def test_the_reply_comes_before_any_upkeep(table):
    await duel(table)
    start = len(table.env.http_requests)
    await table.do("gm", "/wound target:Duke amount:1")
    assert [one.path.split("/")[1] for one in table.env.http_requests[start:]] == ["interactions", "channels"]


async def test_a_burst_of_changes_is_one_edit(table):
    await duel(table)
    desk, edits = table.bot.desk, len(requests(table, "PATCH"))
    caller = Caller(table.guild.id, table.channel.id, table.person("gm").id, "gm", now())
    hits = (desk.service.perform(caller, Do("wound", None, "Duke", {"amount": 1})) for _ in range(8))
    for outcome in await asyncio.gather(*hits):
        desk.follow_up(outcome, [], None)
    await desk.upkeep.close()
    assert len(requests(table, "PATCH")) == edits + 1 and "8 scrapes" in text_of(table.tracker)


@pytest.mark.parametrize("ids, edits", [("", 20), ("0", 5), ("1-3", 15)])
async def test_processes_share_discords_allowance_for_edits(monkeypatch, ids, edits):
    monkeypatch.setenv("SHARD_COUNT", "4")
    monkeypatch.setenv("SHARD_IDS", ids)
    assert create_bot("sqlite://").desk.upkeep.edits_a_second == edits


async def test_at_the_end_it_is_unpinned_and_becomes_a_summary(table):
    await duel(table)
    old = table.tracker
    await table.do("gm", "/set target:Duke down:true")
    await table.do("gm", "/encounter end")
    (summary,) = [message for message in table.public() if message.id == old.id]
    assert "Still standing: Meg" in text_of(summary) and "Down: Duke" in text_of(summary)
    assert not labels(summary) and not pinned(table)

    await table.do("gm", "/undo")
    assert pinned(table) == [table.tracker.id]


async def test_undoing_the_start_leaves_no_tracker(table):
    await table.do("gm", "/encounter start")
    await table.do("gm", "/undo")
    assert table.tracker is None and not pinned(table)


async def test_numbered_npcs_can_be_told_apart_however_crowded_it_is(table):
    await table.do("gm", "/encounter start rules:pyrates")
    await table.do("gm", "/npc add count:50", name="*_" * 18, sheet="pistol x2, musket")
    shown = text_of(table.tracker)
    assert "…" in shown and all(f"{number}**" in shown for number in range(1, 51))
