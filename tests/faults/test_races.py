"""Things that happen at the same moment."""

import asyncio

import pytest

from tests.faults.fights import (
    GM,
    MEG,
    accepted,
    attack,
    checks,
    commands,
    on_both,
    on_disk,
    refused,
    seats,
    shown,
    start,
    tracker,
    wound,
)
from tests.standin import CHANNEL

pytestmark = [on_both, pytest.mark.usefixtures("bot")]


async def test_two_people_pressing_one_button_apply_it_once(discord, store):
    await start(discord)
    prompt = await accepted(attack(discord))
    damage = int(next(label for label in prompt.labels if label.startswith("Damage")).split()[1])
    replies = await asyncio.gather(*[discord.press(prompt.message, "Damage", user=who) for who in (MEG, GM)])
    (loser,) = filter(refused, replies)
    assert loser.private
    assert await checks(discord) == damage
    assert len(await commands(store)) == 4


async def test_an_interaction_delivered_twice_applies_once(discord):
    await start(discord)
    first = wound(discord)
    discord.send(first.payload)
    await accepted(first)
    discord.send(first.payload)
    await accepted(wound(discord))  # behind the repeats in the channel's queue
    assert await checks(discord) == 2
    assert len(discord.asked("POST", first.payload["token"])) == 1


async def test_a_press_delivered_twice_applies_once(discord, store):
    await start(discord)
    press = discord.press(await tracker(discord), "Join", user=MEG)
    discord.send(press.payload)
    await accepted(press)
    await accepted(wound(discord))
    assert (await commands(store)).count("encounter add") == 1
    assert len(discord.asked("POST", press.payload["token"])) == 1


async def test_fifty_commands_at_once_in_one_channel_all_count(discord, store):
    await accepted(discord.slash("/encounter start"))
    names = {f"Guard {n}" for n in range(50)}
    await asyncio.gather(*[accepted(discord.slash("/npc add", name=name)) for name in names])
    assert set(await shown(discord)) == names
    assert {one.name for one in (await on_disk(store)).encounter.combatants} == names
    assert [line.version for line in await store.channels.lines(CHANNEL)] == list(range(1, 52))


async def test_channels_never_see_each_others_state(discord, store):
    async def play(channel):
        names = {f"Guard {channel} {n}" for n in range(5)}
        await accepted(discord.slash("/encounter start", channel=channel))
        adding = [accepted(discord.slash("/npc add", name=name, channel=channel)) for name in names]
        await asyncio.gather(*adding)
        assert set(await shown(discord, channel=channel)) == names
        assert {one.name for one in (await on_disk(store, channel)).encounter.combatants} == names

    await asyncio.gather(*map(play, range(200, 220)))


async def test_a_character_joining_two_channels_at_once_gets_one_seat(discord, store):
    channels, users = (200, 201), range(20, 30)
    for channel in channels:
        await start(discord, channel=channel)
    # The other half have no character yet, so the race is also to make one.
    for user in users[::2]:
        await accepted(discord.slash("/character create", name=f"Meg {user}", user=user))
    for user in users:
        replies = await asyncio.gather(
            *[discord.slash("/initiative", channel=one, user=user) for one in channels]
        )
        (seat,) = [one for one, reply in zip(channels, replies, strict=True) if not refused(reply)]
        assert await seats(store, user) == [seat]
        assert [one for one in channels if (await on_disk(store, one)).encounter.owned_by(user)] == [seat]
