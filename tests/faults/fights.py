"""Setting a fight up through the stand-in, and looking at it from both sides."""

import json

import pytest

from bot.cards.card import CRIMSON
from bot.service.documents import Clock, encode, read_player, read_table, slot_for
from bot.storage.schema import snapshots
from tests.standin import CHANNEL, GUILD, USER, until

GM, MEG, JACK = USER, 8, 9

on_both = pytest.mark.databases("sqlite", "postgres")


def refused(reply):
    return any(embed.get("color") == CRIMSON for message in reply.messages for embed in message["embeds"])


async def accepted(exchange):
    reply = await exchange
    assert not refused(reply), reply
    return reply


async def start(discord, **where):
    await accepted(discord.slash("/encounter start", **where))
    await accepted(discord.slash("/npc add", name="Duke", sheet="Fencing Poor, boxes 9", **where))


def attack(discord, user=MEG, **where):
    """One that wins whatever the dice say, and so offers Damage."""
    return discord.slash("/attack", target="Duke", skill="Superb", mod=8, user=user, **where)


def wound(discord, **where):
    return discord.slash("/wound", target="Duke", amount=1, **where)


async def shown(discord, **where):
    """The combatants by name, as the running bot has them."""
    reply = await accepted(discord.slash("/encounter export", **where))
    return {one["name"]: one for one in json.loads(reply.files["encounter.json"])["combatants"]}


async def checks(discord, **where):
    return (await shown(discord, **where))["Duke"]["checks"]


async def on_disk(store, channel=CHANNEL):
    store.channels.cache.clear()
    return read_table((await store.channels.present(channel)).state)


async def characters(store, user, guild=GUILD):
    store.players.cache.clear()
    return read_player((await store.players.get(guild, user)).state).characters


async def seats(store, user):
    return [character.seat for character in await characters(store, user)]


async def commands(store, channel=CHANNEL):
    return [line.command for line in await store.channels.lines(channel)]


async def tracker(discord, channel=CHANNEL):
    return await until(lambda: next((one for one in discord.history(channel) if one["pinned"]), None))


async def overdue(store, channel=CHANNEL):
    """Wind a stopped bot's clocks on, to where the reminders are given and the time is up."""

    table = await on_disk(store, channel)
    assert table.clocks
    table.clocks = dict.fromkeys(table.clocks, Clock(1, reminded=True))
    version = (await store.channels.present(channel)).version
    heading = await store.channels.heading(channel)
    await store.database.commit(
        store.database.put(
            snapshots, channel_id=channel, slot=slot_for(table.depth), version=version, state=encode(table)
        ),
        store.channels.describe(heading._replace(due=1)),
    )
