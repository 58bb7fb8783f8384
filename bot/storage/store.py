"""Everything that is stored, in one place."""

from sqlalchemy import select

from bot.storage.bestiary import Bestiary
from bot.storage.channels import Channels
from bot.storage.database import Database
from bot.storage.guilds import Guilds
from bot.storage.notes import Notes
from bot.storage.players import Players
from bot.storage.schema import meta


class Store:
    def __init__(self, url: str) -> None:
        self.database = database = Database(url)
        self.channels = Channels(database)
        self.players = Players(database)
        self.bestiary = Bestiary(database)
        self.notes = Notes(database)
        self.guilds = Guilds(database)

    async def recall(self, key: str) -> str | None:
        row = await self.database.row(select(meta.c.value).where(meta.c.key == key))
        return str(row.value) if row else None

    async def remember(self, key: str, value: str) -> None:
        await self.database.commit(self.database.put(meta, key=key, value=value))
