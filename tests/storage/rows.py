"""Rows to store."""

from sqlalchemy import select

from bot.storage.bestiary import Beast
from bot.storage.channels import Heading, Line, Stored
from bot.storage.notes import Note
from bot.storage.schema import metadata

BIG = 2**63 - 1
EVERY_BYTE = bytes(range(256))


def line(channel, version, name="Meg"):
    return Line(channel, version, 1, 1000, 7, name, "attack", b"[]")


def step(store, channel, version, state=b"{}"):
    return store.channels.advance(line(channel, version), version % 3, state)


async def versions(store, channel):
    return [one.version for one in await store.channels.lines(channel)]


async def fill(store, guild=BIG):
    """Something in every table, with the guild's number for a channel."""
    await store.database.commit(
        *step(store, guild, 1, EVERY_BYTE),
        store.channels.describe(Heading(guild, guild, True, [BIG, 7], None)),
        store.players.save(guild, BIG, Stored(1, EVERY_BYTE)),
        store.bestiary.save(Beast(guild, "fudge", "zoe", "Zoë 🗡", "Fencing Good", 7)),
    )
    await store.channels.save_board(guild, EVERY_BYTE)
    await store.notes.keep(Note(guild, guild, 7, 2000, EVERY_BYTE))
    await store.guilds.depart(guild, 1000)
    await store.remember("key", "value")


async def everything(store):
    return {
        name: await store.database.rows(select(table).order_by(*table.primary_key))
        for name, table in metadata.tables.items()
    }
