"""`/encounter log`."""

import pytest

from bot.cards.chronicle import chronicle
from tests.campaign.shelves import log_of


async def test_the_log_tells_the_whole_fight_with_its_undos_also_after_the_end(table):
    assert "No fight has been played" in await table.refused("meg", "/encounter log")
    await table.do("gm", '/encounter start title:"The *Inn*"')
    await table.do("gm", "/npc add name:Guard")
    await table.do("meg", "/attack target:Guard", dice="---- ++++")
    await table.do("gm", "/undo")
    await table.do("meg", "/attack target:Guard", dice="++00 0000")
    await table.press("meg", "Damage")
    await table.do("gm", "/encounter scene")
    await table.do("gm", "/encounter gm user:meg")
    during = await log_of(table, "meg")
    await table.do("gm", "/encounter end")
    await table.restart()

    log = await log_of(table, "onlooker")
    assert log.startswith(during) and log.startswith("# The \\*Inn\\*\n")
    told = [
        "## Round 1",
        "meg · `/attack`~~ (undone)",
        "Guard beats meg by 8",
        "Undone: /attack",
        "meg beats Guard by 2",
        "## Round 2",
        "## Scene 2, round 1",
        "meg is now one.",
        "ends in round 1",
    ]
    places = [log.index(words) for words in told]
    assert places == sorted(places) and log.count("(undone)") == 1 and "<@" not in log


async def test_a_new_fight_has_a_log_of_its_own(table):
    await table.do("gm", "/encounter start title:First")
    await table.do("gm", "/npc add name:Guard")
    await table.refused("gm", "/encounter start title:Second")
    await table.press("gm", "End that fight")
    log = await log_of(table, "gm")
    assert "Second" in log and "First" not in log and "Guard" not in log


@pytest.mark.parametrize(("rules", "sheet"), [("fudge", "Poisoncraft Great"), ("pyrates", "Poisoncraft 5")])
async def test_only_the_gms_log_has_a_hidden_sheet_until_it_is_revealed(table, rules, sheet):
    table.dice.seed(1)
    await table.do("gm", f"/encounter start rules:{rules}")
    await table.do("gm", "/npc add name:Milady hidden:true", sheet=sheet)
    await table.do("gm", "/attack target:@meg skill:Poisoncraft")
    await table.do("gm", "/next round:true")
    await table.do("gm", "/encounter end")
    assert sheet in await log_of(table, "gm")
    assert "Poisoncraft" not in await log_of(table, "meg")
    await table.do("gm", "/undo")
    await table.do("gm", "/npc reveal name:Milady")
    assert sheet in await log_of(table, "meg")


async def test_undoing_a_claim_on_an_open_table_does_not_open_its_secrets(table):
    await table.do("meg", "/initiative", dice="0000")
    await table.do("gm", "/encounter gm user:gm")
    await table.do("gm", '/npc add name:Milady sheet:"Poisoncraft Great" hidden:true')
    await table.do("gm", "/undo")
    await table.do("gm", "/undo")
    log = await log_of(table, "meg")
    assert "Milady" in log and "Poisoncraft" not in log


async def test_an_unreadable_entry_and_a_log_too_long_to_send_lose_as_little_as_they_can(table):
    await table.do("gm", "/encounter start title:Siege")
    for name in ("First", "Second", "Third", "Last"):
        await table.do("gm", f"/npc add name:{name}")
    lines = await table.bot.store.channels.lines(table.channel.id)
    lines[3] = lines[3]._replace(events=b"{")
    whole = chronicle(lines, for_gm=True).decode()
    assert "cannot be read" in whole and "First" in whole and "Last" in whole
    cut = chronicle(lines, for_gm=True, room=200).decode()
    assert cut.startswith("# Siege") and "left out" in cut and "First" not in cut and "Last" in cut
