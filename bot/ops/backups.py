"""`chandelier backup`, `restore` and `copy`."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL
from sqlalchemy.util import greenlet_spawn

from bot.ops import database
from bot.settings import SetupError
from bot.storage import snapshot
from bot.storage.migrate import file_revision, is_current, revision_of
from bot.storage.schema import metadata


async def backup(url: URL, where: str | None = None) -> Path:
    """`where` is a new file, or a folder to put one in."""
    target = _target(where or f"{snapshot.folder(url)}/")
    async with database.opened(url) as engine:
        if path := snapshot.sqlite_path(url):
            revision = file_revision(path) if path.exists() else None
        else:
            async with engine.connect() as connection:
                revision = await connection.run_sync(revision_of)
        if revision is None:
            raise SetupError(f"Chandelier has stored nothing in {database.name(url)}. Check DATABASE_URL.")
        await greenlet_spawn(snapshot.take, engine.sync_engine, target)
    return target


def _target(where: str) -> Path:
    path = Path(where)
    if path.is_dir() or where.endswith("/"):
        return _new_name(path, "chandelier")
    if path.exists():
        raise SetupError(f"{where} exists already, and a backup never overwrites. Give another name.")
    return path


def _new_name(folder: Path, kind: str) -> Path:
    stem = f"{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (folder / (f"{stem}-{n}.db" if n > 1 else f"{stem}.db") for n in count(1))
    return next(path for path in names if not path.exists())


def restore(url: URL, source: Path) -> Path | None:
    """Returns where the database that was replaced has been kept, if there was one."""
    if not (path := snapshot.sqlite_path(url)):
        raise SetupError(
            "Restore replaces only a SQLite file. For PostgreSQL, point DATABASE_URL at a new, empty "
            f"database and run `chandelier copy {source}`."
        )
    _verify(source)
    kept = None
    with database.exclusive(url), database.explained(url), snapshot.drafting(path) as draft:
        snapshot.copy_file(source, draft)
        snapshot.check(draft)
        if path.exists():
            shutil.copymode(path, draft)
            kept = _keep(path, _new_name(snapshot.folder(url), "replaced"))
        # SQLite would play the old file's journals into the new one.
        for suffix in ("-wal", "-shm", "-journal"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
    return kept


def _verify(source: Path) -> None:
    def unfit(reason: object) -> SetupError:
        return SetupError(f"Cannot restore from {source}: {reason}. Nothing was changed.")

    if not source.is_file():
        raise unfit("there is no such file")
    try:
        snapshot.check(source)
        if (revision := file_revision(source)) is None:
            raise sqlite3.DatabaseError("it is not a Chandelier database")
        if is_current(revision):
            with closing(snapshot.read(source)) as file:
                for table in metadata.tables.values():
                    columns = ", ".join(f"{table.name}.{column.name}" for column in table.c)
                    file.execute(f"SELECT {columns} FROM {table.name} LIMIT 0")
    except sqlite3.Error as error:
        raise unfit(error) from error
    except SetupError as error:
        raise unfit("it is from a newer Chandelier") from error


def _keep(path: Path, kept: Path) -> Path:
    """Byte for byte, since it may be damaged. After a crash its last commands are in its WAL."""
    kept.parent.mkdir(exist_ok=True)
    for suffix in ("", "-wal", "-journal"):
        if (part := Path(f"{path}{suffix}")).exists():
            with snapshot.drafting(Path(f"{kept}{suffix}")) as draft:
                shutil.copyfile(part, draft)
    return kept


async def copy(source: URL, target: URL) -> dict[str, int]:
    from bot.storage.copy import copy as copy_rows

    if (path := snapshot.sqlite_path(source)) and not path.is_file():
        raise SetupError(f"There is no database at {path}.")
    if source == target or (path and path == snapshot.sqlite_path(target)):
        raise SetupError("That would copy the database onto itself. Give a target, or change DATABASE_URL.")
    with ExitStack() as stack:
        stack.enter_context(database.exclusive(target))
        if path:
            source = await _twin(source, path, stack)
        with database.explained(target):
            return await copy_rows(database.spelled_out(source), database.spelled_out(target))


async def _twin(source: URL, path: Path, stack: ExitStack) -> URL:
    """A checked and migrated twin, so that a backup of any age can be copied and stays as it is."""
    with database.explained(source):
        if _has_been_run(path):
            stack.enter_context(database.exclusive(source))
        snapshot.check(path)
        if file_revision(path) is None:
            raise SetupError(f"{path} is not a Chandelier database.")
        twin = Path(stack.enter_context(TemporaryDirectory())) / path.name
        snapshot.copy_file(path, twin)
    await database.prepare(url := source.set(database=str(twin)))
    return url


def _has_been_run(path: Path) -> bool:
    """A backup has no lock file, and may be somewhere that none can be made."""
    return Path(f"{path}.lock").exists()
