"""The database as its host sees it: where it is, who has it, and what is wrong with it."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from importlib.util import find_spec

from sqlalchemy import URL, delete, false, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.settings import SetupError, missing_extra, with_driver
from bot.storage.engine import begin_writing, open_engine
from bot.storage.migrate import migrate
from bot.storage.schema import meta
from bot.storage.snapshot import sqlite_path

log = logging.getLogger(__name__)

_FORMS = "sqlite:///chandelier.db or postgresql://user:password@host/name"


class InUse(SetupError):
    """Another process has the SQLite file."""


def parse(text: str, called: str = "DATABASE_URL") -> URL:
    """No complaint repeats the text, which may hold a password."""
    try:
        url = make_url(with_driver(text))
    except (ArgumentError, ValueError):
        raise SetupError(f"{called} is not a database URL. Write it like {_FORMS}.") from None
    if url.drivername == "postgresql+asyncpg":
        if "@" in f"{url.host}{url.database}":
            raise SetupError(f"{called} has more than one @. In a password, write it as %40.")
        if not find_spec("asyncpg"):
            raise missing_extra("PostgreSQL", "postgres")
    elif url.drivername != "sqlite+aiosqlite":
        raise SetupError(f"{called} asks for {url.drivername}, which is not supported. Use {_FORMS}.")
    elif url.host or not sqlite_path(url):
        raise SetupError(f"{called} must name a file, as in sqlite:///chandelier.db (three slashes).")
    return url


def spelled_out(url: URL) -> str:
    """With its password: never for people to read."""
    return url.render_as_string(hide_password=False)


def name(url: URL) -> str:
    return str(sqlite_path(url) or f"{url.database} on PostgreSQL at {url.host or 'its local socket'}")


@contextmanager
def explained(url: URL) -> Iterator[None]:
    """Drivers raise all sorts, down to a TypeError for an unknown option in the URL."""
    try:
        yield
    except SetupError:
        raise
    except Exception as error:
        log.debug("The database failed", exc_info=True)
        cause = getattr(error, "orig", error)
        reason = (str(cause).splitlines() or [type(cause).__name__])[0].rstrip(".")
        raise SetupError(f"Cannot use the database {name(url)}: {reason}. {_advice(url, reason)}") from error


def _advice(url: URL, reason: str) -> str:
    if not sqlite_path(url):
        return "Check DATABASE_URL, and that the server is running."
    if any(sign in reason for sign in ("not a database", "malformed", "integrity")):
        return "Check DATABASE_URL, or put a backup in its place with `chandelier restore`."
    if "locked" in reason:
        return "Close the program that has it open."
    return "Check DATABASE_URL, that this user can write to the file and its folder, and the free space."


@contextmanager
def exclusive(url: URL) -> Iterator[None]:
    """Keep other Chandelier processes off a SQLite file: each would trust a cache of its own."""
    if not (path := sqlite_path(url)):
        yield
        return
    # SQLite's own locking works on every system, and ends with the process however that ends.
    with explained(url):
        lock = sqlite3.connect(f"{path}.lock", timeout=1, isolation_level=None)
    with closing(lock):
        with explained(url):
            try:
                for statement in ("PRAGMA journal_mode=MEMORY", "BEGIN EXCLUSIVE", "PRAGMA user_version=1"):
                    lock.execute(statement)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise InUse(f"Another Chandelier process is using {path}. Stop it first.") from None
        yield


@asynccontextmanager
async def opened(url: URL) -> AsyncIterator[AsyncEngine]:
    with explained(url):
        engine = open_engine(spelled_out(url))
        try:
            yield engine
        finally:
            await engine.dispose()


async def try_writing(engine: AsyncEngine) -> None:
    """Changes nothing, but needs every right that a change does."""
    async with engine.connect() as connection:
        await connection.run_sync(begin_writing)
        await connection.execute(delete(meta).where(false()))


async def prepare(url: URL) -> None:
    async with opened(url) as engine:
        await migrate(engine)
        await try_writing(engine)
