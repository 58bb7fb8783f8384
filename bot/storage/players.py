"""Each user's document on each server."""

from sqlalchemy import delete, insert, select, update

from bot.storage.channels import Stored, document_cache
from bot.storage.database import Database
from bot.storage.schema import players
from bot.storage.writer import Change

CACHE_BYTES = 8 * 2**20


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.cache = document_cache(CACHE_BYTES)

    async def get(self, guild: int, user: int) -> Stored:
        if (stored := self.cache.get((guild, user))) is not None:
            return stored
        query = select(players.c.version, players.c.state)
        row = await self._database.row(query.where(players.c.guild_id == guild, players.c.user_id == user))
        return self.cache.setdefault((guild, user), Stored(*row) if row else Stored())

    async def users(self, guild: int) -> list[int]:
        rows = await self._database.rows(select(players.c.user_id).where(players.c.guild_id == guild))
        return [row.user_id for row in rows]

    def save(self, guild: int, user: int, stored: Stored) -> Change:
        """Conflicts unless the row is still at the version before."""
        if stored.version == 1:
            return Change(insert(players), {"guild_id": guild, "user_id": user, **stored._asdict()})
        where = (
            players.c.guild_id == guild,
            players.c.user_id == user,
            players.c.version == stored.version - 1,
        )
        return Change(update(players).where(*where), stored._asdict(), must_match=True)

    def erase(self, guild: int, user: int) -> Change:
        return Change(delete(players).where(players.c.guild_id == guild, players.c.user_id == user))
