"""Pings, timeouts and the list of fights."""

import pytest

from bot.chat.callers import now
from tests.harness import labels, text_of
from tests.play.fights import duel

HOUR = 3600


def pings(table, who):
    user = table.person(who)
    return [one for one in table.public() if user.id in [mentioned.id for mentioned in one.mentions]]


async def sweep(table, hours):
    with table.env.time_context():
        time = now()
    await table.bot.get_cog("Watch").sweep(time + int(hours * HOUR))
    await table.env.settle()


async def test_whoever_must_answer_is_pinged_once_with_the_buttons(table):
    await duel(table)
    before = len(pings(table, "meg"))
    await table.do("gm", "/attack target:Meg as:Duke")
    await table.do("gm", "/encounter light level:dark")
    await table.do("gm", "/encounter show")
    (ping,) = pings(table, "meg")[before:]
    assert labels(ping) == ["Normal", "Aggressive", "Defensive"]


async def test_the_next_to_act_is_pinged_but_not_the_one_who_just_spoke(table):
    await duel(table, "fudge", "jack")
    await table.do("meg", "/next")
    (ping,) = pings(table, "jack")
    assert labels(ping) == ["Attack", "Stunt", "End turn"]
    await table.press("jack", "End turn", on=ping)
    assert len(pings(table, "gm")) == 1 and len(pings(table, "jack")) == 1


async def test_pings_can_be_turned_off(table):
    await table.do("gm", "/encounter house rule:pings value:off")
    await duel(table, "fudge", "jack")
    await table.do("meg", "/next")
    await table.do("gm", "/attack target:Jack as:Duke")
    assert not any(message.mentions for message in table.public())


async def test_nothing_times_out_by_default(table):
    await duel(table)
    before = await table.stored()
    await sweep(table, 1000)
    assert await table.stored() == before


async def test_a_prompt_gets_one_reminder_then_its_default_across_restarts(table):
    await duel(table)
    await table.do("gm", "/encounter house rule:timeout value:24")
    await table.do("gm", "/attack target:Meg as:Duke")
    before = len(pings(table, "meg"))
    await sweep(table, 11)
    assert len(pings(table, "meg")) == before

    await table.restart()
    await sweep(table, 12)
    await sweep(table, 13)
    (reminder,) = pings(table, "meg")[before:]
    assert "Still waiting for Meg" in text_of(reminder) and "Normal" in labels(reminder)

    await table.restart()
    table.dice.load("+000 0000")
    await sweep(table, 24)
    await table.expect(waiting=[], totals=[1, 1], round=2)
    assert not any("Normal" in labels(message) for message in table.public())
    await table.do("gm", "/undo")
    await table.expect(waiting=["Meg"])


async def test_after_a_long_outage_there_is_still_a_reminder_before_the_pass(table):
    await duel(table)
    await table.do("gm", "/encounter house rule:timeout value:2")
    await sweep(table, 100)
    await table.expect(turn="Meg")
    await sweep(table, 101)
    await table.expect(turn="Duke")


async def test_a_deserted_fight_stops_timing_out_until_someone_acts(table):
    await duel(table)
    await table.do("gm", "/encounter house rule:timeout value:2")
    for hour in range(1, 20):
        await sweep(table, hour)
    await table.expect(round=3, turn="Meg")
    await table.do("meg", "/next")
    await sweep(table, 1)
    await sweep(table, 2)
    await table.expect(round=4)


async def test_the_list_has_fights_that_one_runs_or_that_wait(table):
    await duel(table)
    other = table.beside("docks")
    await other.do("jack", "/encounter start rules:pyrates title:Docks")

    assert table.channel.mention in (listed := await other.do("meg", "/encounter list"))
    assert listed.private and "waiting for you" in listed and "Docks" not in listed
    assert "Docks" in (listed := await table.do("jack", "/encounter list"))
    assert table.channel.mention not in listed
    await table.do("meg", "/next")
    assert "none is waiting" in await table.do("meg", "/encounter list")
    assert "waiting for you" in await table.do("gm", "/encounter list")


@pytest.mark.parametrize("opening", ["/condition target:Duke name:drunk", "/attack target:Meg as:Duke"])
async def test_undoing_something_else_leaves_the_ping_the_buttons_and_the_clock(table, opening):
    await duel(table)
    await table.do("gm", "/encounter house rule:timeout value:24")
    await table.do("gm", opening)
    await sweep(table, 12)
    before = [(one.id, labels(one)) for one in pings(table, "meg")]
    for line in ["/encounter light level:dark", "/encounter light level:normal", "/undo", "/undo"]:
        await table.do("gm", line)
    assert [(one.id, labels(one)) for one in pings(table, "meg")] == before
    table.dice.load("0000 0000")
    await sweep(table, 24)
    assert any("Time has run out for Meg" in text_of(one) for one in table.public())


async def test_a_new_scenes_first_turn_has_its_own_ping_and_clock(table):
    await duel(table)
    await table.do("gm", "/encounter house rule:timeout value:24")
    await sweep(table, 12)
    before = len(pings(table, "meg"))
    await table.do("gm", "/encounter scene")
    assert len(pings(table, "meg")) == before + 1
    await sweep(table, 24)
    await table.expect("Meg", acted=False)


async def lost_to_the_autopilot(table):
    await duel(table)
    await table.do("gm", "/npc auto name:Duke")
    return await table.do("meg", "/attack target:Duke", "---- ++++")


async def test_an_automatic_answer_ends_with_the_next_turns_buttons(table):
    assert (await lost_to_the_autopilot(table)).labels == ["Attack", "Stunt", "End turn"]


async def test_an_automatic_answer_that_is_undone_stays_the_gms_to_give(table):
    await table.do("gm", "/encounter house rule:timeout value:24")
    await lost_to_the_autopilot(table)
    await table.do("gm", "/undo")
    assert "Jack is ready" in await table.do("jack", "/character create name:Jack")
    await table.do("gm", "/encounter light level:dark")
    await sweep(table, 12)
    await table.expect(waiting=["Duke"])
    await table.press("gm", "Damage")
    await table.expect("Meg", checks=1)
