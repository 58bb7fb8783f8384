"""The tables. Times are Unix seconds; a user id of 0 is nobody."""

import re

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Dialect,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

metadata = MetaData()

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Words(TypeDecorator[str]):
    """Text without what PostgreSQL (a NUL) or UTF-8 (half a surrogate pair) cannot hold."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and _UNSTORABLE.sub("\ufffd", value)


def _key(name: str) -> Column[int]:
    return Column(name, BigInteger, primary_key=True, autoincrement=False)


def _number(name: str, *, index: bool = False) -> Column[int]:
    return Column(name, BigInteger, nullable=False, index=index)


def _text(name: str) -> Column[str]:
    return Column(name, Words, nullable=False)


def _document(name: str = "state") -> Column[bytes]:
    return Column(name, LargeBinary, nullable=False)


# What must be searchable, or known even when a channel's document cannot be read.
channels = Table(
    "channels",
    metadata,
    _key("channel_id"),
    _number("guild_id", index=True),
    Column("fighting", Boolean, nullable=False),
    Column("gms", JSON, nullable=False),
    Column("due", BigInteger, index=True),
)

# A ring of each channel's states. The highest version is the present; the rest are for undo.
snapshots = Table("snapshots", metadata, _key("channel_id"), _key("slot"), _number("version"), _document())

# One row a version. Its primary key is what stops two writers from both making the next one.
log = Table(
    "log",
    metadata,
    _key("channel_id"),
    _key("version"),
    Column("encounter_id", BigInteger),
    _number("at"),
    _number("user_id"),
    _text("user_name"),
    _text("command"),
    _document("events"),
)

# Which messages are a channel's tracker and open prompts.
boards = Table("boards", metadata, _key("channel_id"), _document())

players = Table("players", metadata, _key("guild_id"), _key("user_id"), _number("version"), _document())

bestiary = Table(
    "bestiary",
    metadata,
    _key("guild_id"),
    Column("rules", Words, primary_key=True),
    Column("key", Words, primary_key=True),
    _text("name"),
    _text("sheet"),
    _number("user_id"),
)

# What a button needs that does not fit in its id.
notes = Table(
    "notes",
    metadata,
    _key("note_id"),
    _number("guild_id"),
    _number("user_id"),
    _number("expires", index=True),
    _document(),
)

departures = Table("departures", metadata, _key("guild_id"), _number("at"))

meta = Table("meta", metadata, Column("key", Text, primary_key=True), _text("value"))
