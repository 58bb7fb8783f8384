"""One moment of either kind of database, as a SQLite file."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Column, Engine, Index, MetaData, NullPool, Table, create_engine, insert, select

from bot.settings import SetupError


def sqlite_path(url: URL) -> Path | None:
    """None unless the database is an ordinary file."""
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:") or "uri" in url.query:
        return None
    return Path(url.database or "").resolve()


def folder(url: URL) -> Path:
    """Where backups go: beside a SQLite file, or else in the working directory."""
    path = sqlite_path(url)
    return (path.parent if path else Path.cwd()) / "backups"


def read(path: Path) -> sqlite3.Connection:
    """A connection that leaves the file as it finds it."""
    # On closing, a read-write connection folds in an existing WAL, and a read-only one leaves a new one.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)


def check(path: Path) -> None:
    """Raises `sqlite3.DatabaseError` if the file is damaged."""
    with closing(read(path)) as file:
        (verdict,) = file.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError("it fails SQLite's integrity check")


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """An empty private file, which becomes `target` only once it is whole and on disk."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}-")
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        _flush(draft, os.O_RDWR)
        draft.replace(target)
        if os.name == "posix":
            _flush(target.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def _flush(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def take(engine: Engine, target: Path) -> None:
    """Safe while the bot runs. Call it through `run_sync` if the engine is an async one's."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with drafting(target) as draft:
            if path := sqlite_path(engine.url):
                copy_file(path, draft)
            else:
                _copy_tables(engine, draft)
            check(draft)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Could not back up the database to {target}: {error}.") from error


def copy_file(source: Path, empty: Path) -> None:
    with closing(read(source)) as file:
        file.execute("VACUUM INTO ?", (str(empty),))


def _copy_tables(engine: Engine, empty: Path) -> None:
    """The tables are taken as found: before a migration they are not this version's."""
    found = MetaData()
    file = create_engine(URL.create("sqlite", database=str(empty)), poolclass=NullPool, hide_parameters=True)
    with engine.connect() as source, file.begin() as target:
        source.execution_options(isolation_level="REPEATABLE READ")
        found.reflect(source)
        for table in found.sorted_tables:
            twin = _portable(table)
            twin.create(target)
            for rows in source.execute(select(table).execution_options(yield_per=500)).partitions():
                target.execute(insert(twin), [row._asdict() for row in rows])


def _portable(table: Table) -> Table:
    return Table(
        table.name,
        MetaData(),
        *(
            Column(one.name, one.type.as_generic(), primary_key=one.primary_key, nullable=one.nullable)
            for one in table.c
        ),
        *(Index(one.name, *one.columns.keys(), unique=one.unique) for one in table.indexes),
    )
