"""Opening a database so that what is committed stays committed."""

from functools import partial
from typing import Any

from sqlalchemy import Connection, Engine, QueuePool, create_engine, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.snapshot import sqlite_path

BUSY_SECONDS = 5
SILENT_SECONDS = 30
"""How long PostgreSQL may take over a command's statement before its connection is given up for lost."""


def open_engine(url: str, *, patient: bool = True) -> AsyncEngine:
    """A patient engine waits on PostgreSQL for as long as it takes, as a migration or a copy must."""
    is_sqlite = make_url(url).get_backend_name() == "sqlite"
    limits = {} if is_sqlite or patient else {"timeout": BUSY_SECONDS, "command_timeout": SILENT_SECONDS}
    # Extra connections to a file would each bring a thread and a page cache, only to be dropped again.
    pool = {"max_overflow": 0} if sqlite_path(make_url(url)) else {}
    # Parameters are users' text, which has no place in a log.
    engine = create_async_engine(url, hide_parameters=True, connect_args=limits, **pool)
    prepare = _prepare_sqlite if is_sqlite else partial(_prepare_postgres, patient)
    event.listen(engine.sync_engine, "connect", prepare)
    return engine


def plain_twin(engine: AsyncEngine) -> Engine | None:
    """A second engine on the same SQLite file, without asyncio. None for any other database."""
    if engine.dialect.name != "sqlite" or not isinstance(engine.pool, QueuePool):
        return None  # one in memory has a single connection, which cannot be shared
    twin = create_engine(engine.url.set(drivername="sqlite"), hide_parameters=True)
    event.listen(twin, "connect", _prepare_sqlite)
    return twin


def _prepare_postgres(patient: bool, connection: Any, _: Any) -> None:
    # Every value but `off` waits for the disk, and a host with replicas may have chosen a stricter one.
    script = (
        "SELECT set_config('synchronous_commit', 'on', false) "
        "WHERE current_setting('synchronous_commit') = 'off';"
    )
    if not patient:
        # The second frees the locks of a process that has vanished in mid-transaction.
        script += (
            f"SET lock_timeout = '{BUSY_SECONDS}s';"
            f"SET idle_in_transaction_session_timeout = '{SILENT_SECONDS}s';"
        )
    connection.run_async(lambda driver: driver.execute(script))


def _prepare_sqlite(connection: Any, _: Any) -> None:
    # The driver then takes the write lock along with a transaction's first change, in the same call.
    connection.isolation_level = "IMMEDIATE"
    cursor = connection.cursor()
    for pragma in (
        f"busy_timeout={BUSY_SECONDS * 1000}",
        "journal_mode=WAL",
        "synchronous=FULL",
        "secure_delete=FAST",
    ):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def begin_writing(connection: Connection) -> None:
    """For a transaction that starts with SELECT or DDL, before which the SQLite driver opens none."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
