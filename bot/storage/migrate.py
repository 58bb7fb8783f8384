"""Bringing a database up to this version's tables."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.storage.engine import begin_writing


def migrations_folder() -> Path:
    """Inside the package once installed from a wheel; beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    packed = package / "_migrations"
    return packed if (packed / "env.py").exists() else package.parent / "migrations"


async def migrate(engine: AsyncEngine) -> None:
    async with engine.begin() as connection:
        await connection.run_sync(_upgrade)


def _upgrade(connection: Connection) -> None:
    begin_writing(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, "head")
