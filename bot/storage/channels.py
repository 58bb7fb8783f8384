"""Each channel's present state, the states before it, and its log."""

from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache
from sqlalchemy import Text, bindparam, cast, delete, func, insert, select, update

from bot.storage.database import Database
from bot.storage.schema import boards, channels, log, snapshots
from bot.storage.writer import Change

CACHE_BYTES = 8 * 2**20
_ENTRY_BYTES = 300

_HERE = snapshots.c.channel_id == bindparam("channel")
_NEWEST = select(snapshots.c.slot).where(_HERE).order_by(snapshots.c.version.desc()).limit(1).correlate(None)
_LOGGED = (
    select(func.max(log.c.version).label("logged")).where(log.c.channel_id == bindparam("channel")).subquery()
)
_PRESENT = select(_LOGGED.c.logged, snapshots.c.version, snapshots.c.state).outerjoin_from(
    _LOGGED, snapshots, _HERE & (snapshots.c.slot == _NEWEST.scalar_subquery())
)
# The GMs come as text, so that one damaged row cannot fail a query over many.
_HEADINGS = select(
    channels.c.channel_id,
    channels.c.guild_id,
    channels.c.fighting,
    cast(channels.c.gms, Text),
    channels.c.due,
).order_by(channels.c.channel_id)
_APPEND = insert(log)


class Stored(NamedTuple):
    version: int = 0
    state: bytes = b""


def document_cache(size: int) -> LRUCache[Any, Stored]:
    return LRUCache(size, getsizeof=lambda stored: min(size, len(stored.state) + _ENTRY_BYTES))


class Line(NamedTuple):
    """A row of the log."""

    channel_id: int
    version: int
    encounter_id: int | None
    at: int
    user_id: int
    user_name: str
    command: str
    events: bytes


class Heading(NamedTuple):
    """A row of `channels`."""

    channel_id: int
    guild_id: int
    fighting: bool
    gms: list[int]
    due: int | None


def _gms(text: str) -> list[int]:
    try:
        return msgspec.json.decode(text, type=list[int])
    except ValueError:
        return [0]  # nobody, since none at all would mean anybody


class Channels:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.cache = document_cache(CACHE_BYTES)

    async def present(self, channel: int) -> Stored:
        if (stored := self.cache.get(channel)) is not None:
            return stored
        ((logged, version, state),) = await self._database.rows(_PRESENT, {"channel": channel})
        # A state that has gone missing reads as a damaged one, at the version that the log has reached.
        stored = Stored(logged) if (logged or 0) > (version or 0) else Stored(version or 0, state or b"")
        # A commit that landed during the read is newer than what was read.
        return self.cache.setdefault(channel, stored)

    async def snapshot(self, channel: int, slot: int) -> bytes:
        query = select(snapshots.c.state).where(_HERE, snapshots.c.slot == slot)
        row = await self._database.row(query, {"channel": channel})
        return bytes(row.state) if row else b""

    def advance(self, line: Line, slot: int, state: bytes) -> list[Change]:
        """Make the next version. Conflicts if it has been made already."""
        return [
            Change(_APPEND, line._asdict(), mergeable=True),
            self._database.put(
                snapshots, channel_id=line.channel_id, slot=slot, version=line.version, state=state
            ),
        ]

    def describe(self, heading: Heading) -> Change:
        return self._database.put(channels, **heading._asdict())

    def drop_snapshots(self, channel: int) -> Change:
        return Change(delete(snapshots).where(snapshots.c.channel_id == channel))

    async def heading(self, channel: int) -> Heading | None:
        return next(iter(await self._headings(channels.c.channel_id == channel)), None)

    async def in_guild(self, guild: int) -> list[Heading]:
        return await self._headings(channels.c.guild_id == guild)

    async def due(self, now: int) -> list[Heading]:
        return await self._headings(channels.c.due <= now)

    async def _headings(self, condition: Any) -> list[Heading]:
        rows = await self._database.rows(_HEADINGS.where(condition))
        return [
            Heading(channel, guild, fighting, _gms(gms), due) for channel, guild, fighting, gms, due in rows
        ]

    async def lines(
        self, channel: int, encounter: int | None = None, versions: range | None = None
    ) -> list[Line]:
        query = select(log).where(log.c.channel_id == channel).order_by(log.c.version)
        if encounter is not None:
            query = query.where(log.c.encounter_id == encounter)
        if versions is not None:
            query = query.where(log.c.version >= versions.start, log.c.version < versions.stop)
        return [Line(*row) for row in await self._database.rows(query)]

    def rewrite(self, line: Line) -> Change:
        """Only for erasing a user: otherwise the log is append-only."""
        where = (log.c.channel_id == line.channel_id, log.c.version == line.version)
        return Change(update(log).where(*where).values(**line._asdict()))

    async def board(self, channel: int) -> bytes:
        row = await self._database.row(select(boards.c.state).where(boards.c.channel_id == channel))
        return bytes(row.state) if row else b""

    async def save_board(self, channel: int, state: bytes) -> None:
        await self._database.commit(self._database.put(boards, channel_id=channel, state=state))
