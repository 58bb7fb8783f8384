"""Bringing a database up to this version's tables."""

import logging
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, inspect
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.settings import SetupError
from bot.storage import snapshot
from bot.storage.engine import begin_writing

log = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"chandelr")


def migrations_folder() -> Path:
    """Inside the package once installed from a wheel; beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    packed = package / "_migrations"
    return packed if (packed / "env.py").exists() else package.parent / "migrations"


def revisions() -> list[str]:
    """Oldest first. Read off the files' names, so that an ordinary start need not load Alembic."""
    return sorted(path.name.split("_")[0] for path in migrations_folder().glob("versions/[0-9]*.py"))


def is_current(revision: str | None) -> bool:
    """Raises `SetupError` for a revision that this version does not know."""
    known = revisions()
    if revision is not None and revision not in known:
        raise SetupError(
            f"The database is from a newer Chandelier (revision {revision}; this one knows up to "
            f"{known[-1]}) and was left untouched. Upgrade Chandelier, or restore an older backup."
        )
    return revision == known[-1]


def file_revision(path: Path) -> str | None:
    """Goes round the engine, whose connections switch a file to WAL and so write to it."""
    with closing(snapshot.read(path)) as file:
        if not file.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            return None
        row = file.execute("SELECT version_num FROM alembic_version").fetchone()
        return str(row[0]) if row else None


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return revision


async def migrate(engine: AsyncEngine) -> None:
    """All or nothing, after a backup, and once however many processes ask."""
    if not _is_current_file(engine.url):
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade)


def _is_current_file(url: URL) -> bool:
    path = snapshot.sqlite_path(url)
    return path is not None and path.exists() and is_current(file_revision(path))


def _upgrade(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
    begin_writing(connection)
    revision = revision_of(connection)
    if is_current(revision):
        return
    if revision is not None:
        # One name a revision: a migration that fails at every start must not fill the disk.
        kept = snapshot.folder(connection.engine.url) / f"before-migrating-from-{revision}.db"
        snapshot.take(connection.engine, kept)
        log.info("Migrating the database from revision %s; its backup is %s", revision, kept)

    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, "head")
