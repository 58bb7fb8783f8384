"""Moving an installation from one database to another."""

from contextlib import AsyncExitStack
from pathlib import Path

from sqlalchemy import Connection, Table, insert, inspect, literal, make_url, select
from sqlalchemy.exc import ArgumentError, InvalidRequestError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.settings import SetupError, with_driver
from bot.storage.engine import begin_writing, open_engine
from bot.storage.failures import FAILURES, reason
from bot.storage.migrate import is_current, migrate, revision_of
from bot.storage.schema import metadata

ROWS_AT_A_TIME = 1000


async def copy(source_url: str, target_url: str) -> dict[str, int]:
    """Copy every row, as of one moment, or none. Returns the number in each table.

    The source is only read. The target gets this version's tables, and must have nothing in them.
    """
    async with AsyncExitStack() as stack:
        source, target = _engine(source_url, "source"), _engine(target_url, "target")
        stack.push_async_callback(source.dispose)
        stack.push_async_callback(target.dispose)
        # Connecting would create it.
        if source.dialect.name == "sqlite" and not Path(source.url.database or "").is_file():  # noqa: ASYNC240
            raise SetupError(f"There is no database at {source.url.database}. Check the source's URL.")
        try:
            reader = await stack.enter_async_context(source.connect())
            revision = await reader.run_sync(_freeze)
        except FAILURES as error:
            raise SetupError(f"Cannot read the source ({_line(error)}). Check its URL.") from error
        if revision is None:
            raise SetupError("The source is not a Chandelier database. Check its URL.")
        if not is_current(revision):
            raise SetupError("The source is from an older Chandelier. Run `chandelier migrate` on it first.")
        try:
            return await _fill(target, reader)
        except (*FAILURES, ValueError, TypeError) as error:
            raise SetupError(f"The copy failed ({_line(error)}). Mend that and run it again.") from error


def _line(error: Exception) -> str:
    return reason(error).splitlines()[0]


def _engine(url: str, role: str) -> AsyncEngine:
    try:
        parsed = make_url(with_driver(url))
        if parsed.drivername in ("sqlite+aiosqlite", "postgresql+asyncpg"):
            return open_engine(parsed.render_as_string(hide_password=False))
    except ImportError:
        raise SetupError("PostgreSQL needs its driver. Install Chandelier's postgres extra.") from None
    except (ArgumentError, InvalidRequestError, ValueError):
        pass
    # The URL is not repeated, since it may hold a password.
    raise SetupError(f"The {role} must look like sqlite:///file.db or postgresql://user:password@host/name.")


def _freeze(connection: Connection) -> str | None:
    """Begin a transaction that sees every table as of one moment."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.execution_options(isolation_level="REPEATABLE READ")
    return revision_of(connection)


def _require_empty(connection: Connection) -> None:
    for name in sorted(set(inspect(connection).get_table_names()) & set(metadata.tables)):
        if connection.scalar(select(literal(1)).select_from(metadata.tables[name]).limit(1)):
            raise SetupError(f"The target already has data, in its {name} table. Copy to an empty database.")


def _claim(connection: Connection) -> None:
    begin_writing(connection)
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
    _require_empty(connection)


async def _fill(target: AsyncEngine, reader: AsyncConnection) -> dict[str, int]:
    # Once before migrating, so that a database in use is left untouched, and again under the lock.
    async with target.connect() as writer:
        await writer.run_sync(_require_empty)
    await migrate(target)
    async with target.begin() as writer:
        await writer.run_sync(_claim)
        return {table.name: await _copy_table(table, reader, writer) for table in metadata.sorted_tables}


async def _copy_table(table: Table, reader: AsyncConnection, writer: AsyncConnection) -> int:
    count = 0
    async with reader.stream(select(table)) as result:
        async for rows in result.partitions(ROWS_AT_A_TIME):
            await writer.execute(insert(table), [row._asdict() for row in rows])
            count += len(rows)
    return count
