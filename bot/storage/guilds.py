"""Servers that the bot has left, and erasing what they stored."""

from sqlalchemy import delete, select, union

from bot.storage import schema
from bot.storage.database import Database
from bot.storage.schema import channels, departures
from bot.storage.writer import Change

_BY_GUILD = (channels, schema.players, schema.bestiary, schema.notes)
_BY_CHANNEL = (schema.snapshots, schema.log, schema.boards)


class Guilds:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def with_data(self) -> set[int]:
        rows = await self._database.rows(union(*(select(table.c.guild_id) for table in _BY_GUILD)))
        return {row[0] for row in rows} - {0}

    async def departed(self) -> dict[int, int]:
        """When each was left."""
        return {row.guild_id: row.at for row in await self._database.rows(select(departures))}

    async def depart(self, guild: int, now: int) -> None:
        change = self._database.put(departures, guild_id=guild, at=now)
        change.mergeable = False  # it must not overtake a return
        await self._database.commit(change)

    async def come_back(self, guild: int) -> None:
        await self._database.commit(Change(delete(departures).where(departures.c.guild_id == guild)))

    async def erase(self, guild: int) -> None:
        theirs = select(channels.c.channel_id).where(channels.c.guild_id == guild)
        await self._database.commit(
            *(Change(delete(table).where(table.c.channel_id.in_(theirs))) for table in _BY_CHANNEL),
            *(Change(delete(table).where(table.c.guild_id == guild)) for table in (*_BY_GUILD, departures)),
        )
