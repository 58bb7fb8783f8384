"""What a button needs that does not fit in its id, kept for a while."""

from typing import NamedTuple

from sqlalchemy import delete, select

from bot.storage.database import Database
from bot.storage.schema import notes
from bot.storage.writer import Change


class Note(NamedTuple):
    note_id: int
    guild_id: int
    user_id: int
    expires: int
    state: bytes


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep(self, note: Note) -> None:
        await self._database.commit(self._database.put(notes, **note._asdict()))

    async def get(self, note_id: int) -> Note | None:
        row = await self._database.row(select(notes).where(notes.c.note_id == note_id))
        return Note(*row) if row else None

    def use_up(self, note_id: int) -> Change:
        """Conflicts if it has been used already."""
        return Change(delete(notes).where(notes.c.note_id == note_id), must_match=True)

    def erase(self, guild: int, user: int) -> Change:
        return Change(delete(notes).where(notes.c.guild_id == guild, notes.c.user_id == user))

    async def expire(self, now: int) -> None:
        if await self._database.row(select(notes.c.note_id).where(notes.c.expires <= now).limit(1)):
            await self._database.commit(Change(delete(notes).where(notes.c.expires <= now)))
