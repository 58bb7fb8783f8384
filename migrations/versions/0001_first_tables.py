"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "channels",
        _key("channel_id"),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("fighting", sa.Boolean, nullable=False),
        sa.Column("gms", sa.JSON, nullable=False),
        sa.Column("due", sa.BigInteger, index=True),
    )
    op.create_table(
        "snapshots",
        _key("channel_id"),
        _key("slot"),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "log",
        _key("channel_id"),
        _key("version"),
        sa.Column("encounter_id", sa.BigInteger),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("user_name", sa.Text, nullable=False),
        sa.Column("command", sa.Text, nullable=False),
        sa.Column("events", sa.LargeBinary, nullable=False),
    )
    op.create_table("boards", _key("channel_id"), sa.Column("state", sa.LargeBinary, nullable=False))
    op.create_table(
        "players",
        _key("guild_id"),
        _key("user_id"),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "bestiary",
        _key("guild_id"),
        sa.Column("rules", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("sheet", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "notes",
        _key("note_id"),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("expires", sa.BigInteger, nullable=False, index=True),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_table("departures", _key("guild_id"), sa.Column("at", sa.BigInteger, nullable=False))
    op.create_table(
        "meta", sa.Column("key", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False)
    )
