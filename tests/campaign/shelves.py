"""Looking at what the campaign commands have stored."""

import json

from sqlalchemy import select

from bot.storage.schema import metadata
from tests.harness import Table


def another_server(table):
    guild = table.env.create_guild()
    return Table(table.env, table.url, table.dice, guild, guild.create_text_channel("table"), {})


async def exported(table, who, command):
    """`/character export` or `/bestiary export`, as {name: (rules, sheet)}."""
    document = json.loads(await (await table.do(who, f"/{command} export")).file())
    return {entry["name"]: (entry["rules"], entry["sheet"]) for entry in document["entries"]}


async def everything(table):
    """Every row of every table, as text."""
    return {
        name: [
            " ".join(cell.decode() if isinstance(cell, bytes) else str(cell) for cell in row)
            for row in await table.bot.store.database.rows(select(stored).order_by(*stored.primary_key))
        ]
        for name, stored in metadata.tables.items()
    }


async def traces(table, *words):
    """Each of these words that is anywhere in the database, with the table and the row that hold it."""
    return [
        (word, name, row)
        for name, rows in (await everything(table)).items()
        for row in rows
        for word in words
        if str(word).casefold() in row.casefold()
    ]


async def log_of(table, who):
    reply = await table.do(who, "/encounter log")
    assert reply.private
    return (await reply.file()).decode()
