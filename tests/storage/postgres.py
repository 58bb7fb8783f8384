"""A PostgreSQL database of its own for each test, on the server that TEST_POSTGRES_URL names."""

import asyncio
import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import make_url

SERVER = os.environ.get("TEST_POSTGRES_URL", "")
SKIPPED = "needs PostgreSQL (TEST_POSTGRES_URL)"


async def connect(url):
    import asyncpg

    return await asyncpg.connect(make_url(url).set(drivername="postgresql").render_as_string(False))


async def execute(url, statement):
    connection = await connect(url)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


def _administer(statement):
    # On a thread of its own, so that tests with and without an event loop can both use it.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, execute(SERVER, statement)).result()


@contextmanager
def fresh_database():
    if not SERVER:
        pytest.skip(SKIPPED)
    name = f"chandelier_test_{secrets.token_hex(6)}"
    _administer(f"CREATE DATABASE {name}")
    try:
        yield make_url(SERVER).set(drivername="postgresql+asyncpg", database=name).render_as_string(False)
    finally:
        _administer(f"DROP DATABASE {name} WITH (FORCE)")
