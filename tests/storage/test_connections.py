"""PostgreSQL is at the far end of a wire."""

import asyncio

import pytest
from sqlalchemy import make_url, text

from bot.storage import engine
from bot.storage.failures import InDoubt, Unavailable
from tests.storage import postgres
from tests.storage.rows import step, versions
from tests.storage.wire import Wire

pytestmark = pytest.mark.databases("postgres")


@pytest.fixture
async def wire(database_url):
    async with Wire(database_url) as wire:
        yield wire


@pytest.mark.parametrize(("default", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
async def test_commits_wait_for_the_disk_whatever_the_default(database_url, open_store, default, used):
    name = make_url(database_url).database
    await postgres.execute(database_url, f"ALTER DATABASE {name} SET synchronous_commit = {default}")
    store = await open_store(database_url)
    for _ in range(2):  # the second after a rollback, which undoes settings made in its transaction
        assert await store.database.row(text("SHOW synchronous_commit")) == (used,)


@pytest.mark.parametrize("how", ["cut", "terminated"])
async def test_a_connection_dropped_while_idle_goes_unnoticed(wire, open_store, database_url, how):
    async def drop():
        if how == "cut":
            return wire.cut()
        others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        return await postgres.execute(database_url, f"SELECT pg_terminate_backend(pid, 60000) FROM {others}")

    store = await open_store(wire.url)
    await asyncio.gather(*[versions(store, 1) for _ in range(4)])
    await drop()
    await store.database.commit(*step(store, 1, 1))
    await drop()
    assert await versions(store, 1) == [1]


async def test_an_outage_is_unavailable_until_it_ends(wire, open_store):
    store = await open_store(wire.url)
    await store.database.commit(*step(store, 1, 1))
    wire.cut(stay_down=True)
    for attempt in (store.database.commit(*step(store, 1, 2)), versions(store, 1)):
        with pytest.raises(Unavailable) as caught:
            await attempt
        assert not isinstance(caught.value, InDoubt)
    wire.down = False
    await store.database.commit(*step(store, 1, 2))
    assert await versions(store, 1) == [1, 2]


async def test_a_server_that_turns_connections_away_is_unavailable(store, database_url):
    name = make_url(database_url).database
    await postgres.execute(postgres.SERVER, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    for attempt in (store.database.commit(*step(store, 1, 1)), versions(store, 1)):
        with pytest.raises(Unavailable):
            await attempt
    await postgres.execute(postgres.SERVER, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert await versions(store, 1) == []


async def test_a_silent_network_does_not_hold_the_writer_for_ever(wire, open_store, monkeypatch):
    monkeypatch.setattr(engine, "SILENT_SECONDS", 3)
    store = await open_store(wire.url)
    await store.database.commit(*step(store, 1, 1))
    wire.silent = True
    async with asyncio.timeout(90):
        with pytest.raises(Unavailable):
            await store.database.commit(*step(store, 1, 2))
    wire.silent = False
    await store.database.commit(*step(store, 1, 2))
    assert await versions(store, 1) == [1, 2]


async def test_a_batch_whose_commit_goes_unanswered_is_in_doubt_and_never_a_conflict(wire, open_store):
    """A conflict would have the service do each command a second time."""
    store = await open_store(wire.url)
    wire.lose_next_commit = True
    commits = [store.database.commit(*step(store, channel, 1)) for channel in (1, 2)]
    assert [type(one) for one in await asyncio.gather(*commits, return_exceptions=True)] == [InDoubt] * 2
    assert await versions(store, 1) == await versions(store, 2) == [1]
