"""Discord is slow, failing, or says no."""

import asyncio

import pytest

from bot.chat.upkeep import REFUSALS
from tests.faults.fights import (
    MEG,
    accepted,
    attack,
    checks,
    on_disk,
    seats,
    start,
    tracker,
    wound,
)
from tests.standin import CHANNEL, HANG_UP, text_of, until

CALLBACK, TRACKER_EDIT = "/callback$", r"^/channels/\d+/messages/\d+$"


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_refused_reply_is_sent_again_and_the_command_applies_once(discord, bot, status):
    await start(discord)
    fault = discord.fail("POST", CALLBACK, status)
    reply = await accepted(wound(discord))
    assert fault.hits == 1 and len(reply.messages) == 1
    assert await checks(discord) == 1


async def test_a_reply_that_arrived_despite_a_5xx_is_not_repeated_and_its_buttons_are_retired(discord, bot):
    await start(discord)
    discord.fail("POST", CALLBACK, 502, after=True)
    prompt = await accepted(attack(discord))
    await until(lambda: discord.asked("GET", "original"))
    await accepted(discord.slash("/undo"))
    await until(lambda: not prompt.labels)
    assert sum("beats Duke" in text_of(message) for message in discord.history()) == 1


async def test_a_reply_whose_connection_drops_is_sent_again(discord, bot):
    await start(discord)
    fault = discord.fail("POST", CALLBACK, HANG_UP)
    await accepted(wound(discord))
    assert fault.hits == 1 and await checks(discord) == 1


async def test_a_rate_limited_tracker_holds_up_no_command(discord, bot):
    await start(discord)
    message = await tracker(discord)
    fault = discord.fail("PATCH", TRACKER_EDIT, 429, retry_after=3600)
    await accepted(wound(discord))
    await until(lambda: fault.hits)
    await accepted(wound(discord))
    assert await checks(discord) == 2 and "2 scrapes" not in text_of(message)


@pytest.mark.parametrize("status", [429, 502])
async def test_the_tracker_catches_up_after_a_failed_edit(discord, bot, status):
    await start(discord)
    message = await tracker(discord)
    fault = discord.fail("PATCH", TRACKER_EDIT, status)
    await accepted(wound(discord))
    await until(lambda: "🟨" in text_of(message))
    assert fault.hits == 1


async def test_a_dropped_gateway_is_resumed_and_what_it_missed_applies_once(discord, bot):
    await start(discord)
    discord.gateway.drop()
    await asyncio.gather(*[accepted(wound(discord)) for _ in range(3)])
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)
    assert await checks(discord) == 3


async def test_a_session_that_cannot_be_resumed_is_replaced(discord, bot, store):
    await start(discord)
    discord.gateway.drop(resumable=False)
    await until(lambda: discord.gateway.identifies == 2)
    await accepted(wound(discord))
    assert await checks(discord) == 1
    assert len(discord.asked("PUT", "/commands")) == 1 and not await store.guilds.departed()


async def test_the_outcome_of_an_expired_interaction_is_posted_in_the_channel(discord, bot):
    await start(discord)
    discord.expire(attack(discord))
    (card,) = await until(lambda: [one for one in discord.history() if "beats Duke" in text_of(one)])
    await accepted(discord.press(card, "Damage", user=MEG))
    assert await checks(discord) > 0


async def test_an_expired_private_answer_is_never_posted_in_the_channel(discord, bot):
    await start(discord)
    discord.expire(discord.slash("/npc add", name="Spy", sheet="Poisoning Superb", hidden=True))
    discord.expire(discord.slash("/character create", name="Meg", sheet="Forgery Great", user=MEG))
    await until(lambda: bot.log.count("Could not deliver") == 2)
    said = "\n".join(map(text_of, discord.history()))
    assert "Spy" in said and "Poisoning" not in said and "Forgery" not in said


async def test_without_channel_permissions_play_goes_on_and_nothing_forbidden_is_tried(discord, bot):
    discord.permissions = 0
    assert "cannot keep a tracker" in await discord.slash("/encounter start")
    await accepted(discord.slash("/npc add", name="Duke", sheet="Fencing Poor"))
    await accepted(discord.press((await attack(discord)).message, "Damage", user=MEG))
    discord.expire(wound(discord))
    await until(lambda: "Could not deliver" in bot.log)
    await bot.stop()  # which finishes any upkeep
    assert not [one for one in discord.requests if one.path.startswith("/channels/")]


async def test_a_channel_that_keeps_answering_403_is_left_alone(discord, bot):
    fault = discord.fail("POST", "^/channels/", 403, code=50013, times=None)
    await start(discord)
    for tries in range(1, REFUSALS + 1):
        await until(lambda tries=tries: bot.log.count("Could not update the tracker") >= tries)
        await accepted(wound(discord))
    assert await checks(discord) == REFUSALS
    await bot.stop()
    assert fault.hits == REFUSALS


async def test_a_deleted_channel_ends_its_fight_and_frees_its_characters(discord, bot, store):
    await start(discord)
    await accepted(attack(discord))
    discord.delete_channel(CHANNEL)

    async def freed():
        return await seats(store, MEG) == [None]

    await until(freed)
    assert (await on_disk(store)).encounter is None
    await accepted(discord.slash("/initiative", channel=200, user=MEG))


async def test_a_character_can_leave_a_channel_deleted_while_the_bot_was_away(discord, bot, store):
    await start(discord)
    await start(discord, channel=200)
    await accepted(attack(discord))
    discord.deleted_channels.add(CHANNEL)
    offer = await discord.slash("/initiative", channel=200, user=MEG)
    await accepted(discord.press(offer.message, "Leave the other fight", user=MEG))
    assert await seats(store, MEG) == [200]


async def test_a_restart_does_not_depend_on_checking_the_commands(discord, bot, launch):
    await bot.stop()
    discord.fail("GET", "/commands", 503, times=None)
    async with launch() as again:
        await again.ready()
        await start(discord)
    assert len(discord.asked("PUT", "/commands")) == 1
