"""Each server's reusable NPCs."""

from typing import NamedTuple

from sqlalchemy import delete, select

from bot.storage.database import Database
from bot.storage.schema import bestiary
from bot.storage.writer import Change


class Beast(NamedTuple):
    guild_id: int
    rules: str
    key: str
    name: str
    sheet: str
    user_id: int


class Bestiary:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self, guild: int) -> list[Beast]:
        rows = await self._database.rows(select(bestiary).where(bestiary.c.guild_id == guild))
        # Sorted here, since PostgreSQL's order depends on its locale.
        return sorted(Beast(*row) for row in rows)

    def save(self, beast: Beast) -> Change:
        change = self._database.put(bestiary, **beast._asdict())
        change.mergeable = False  # it must keep its place among deletions
        return change

    def delete(self, beast: Beast) -> Change:
        where = (
            bestiary.c.guild_id == beast.guild_id,
            bestiary.c.rules == beast.rules,
            bestiary.c.key == beast.key,
        )
        return Change(delete(bestiary).where(*where))
