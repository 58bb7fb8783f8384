"""The disk is full, the database is locked, or both are slow."""

import resource
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import pytest

from tests.faults.fights import (
    MEG,
    accepted,
    attack,
    checks,
    commands,
    on_both,
    on_disk,
    refused,
    seats,
    shown,
    start,
    wound,
)
from tests.standin import CHANNEL

DEFERRED = 5

needs_prlimit = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")


@contextmanager
def full_disk(bot, size):
    """No file of the bot's may grow past this."""
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


@asynccontextmanager
async def locked(store):
    async with store.database.engine.connect() as connection:
        is_sqlite = connection.dialect.name == "sqlite"
        await connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite else "LOCK log IN EXCLUSIVE MODE")
        yield


@pytest.fixture
async def stall(launch, tmp_path):
    """Starts the bot on the slow disk, and gives the file that stalls it."""
    async with launch(script=Path(__file__).with_name("slow_disk.py")) as process:
        await process.ready()
        yield tmp_path / "stalled"


async def assert_refused_and_unchanged(discord, store):
    reply = await attack(discord).says("nothing was changed")
    assert reply.private and refused(reply)
    assert list(await shown(discord)) == ["Duke"]
    assert [one.name for one in (await on_disk(store)).encounter.combatants] == ["Duke"]
    assert await seats(store, MEG) == [] and len(await commands(store)) == 2


async def assert_recovered(discord, store):
    await accepted(attack(discord))
    assert await seats(store, MEG) == [CHANNEL] and len(await commands(store)) == 3


@needs_prlimit
@pytest.mark.parametrize("room", [0, 6000], ids=["no room", "room for part of the commit"])
async def test_a_full_disk_refuses_changes_nothing_and_recovers(discord, bot, store, tmp_path, room):
    await start(discord)
    with full_disk(bot, (tmp_path / "table.db-wal").stat().st_size + room):
        await assert_refused_and_unchanged(discord, store)
        await assert_refused_and_unchanged(discord, store)
    await assert_recovered(discord, store)


@needs_prlimit
async def test_what_a_full_disk_refused_does_not_surface_after_a_kill(discord, bot, launch, store, tmp_path):
    await start(discord)
    with full_disk(bot, (tmp_path / "table.db-wal").stat().st_size + 6000):
        await attack(discord).says("nothing was changed")
    await bot.kill()
    async with launch() as again:
        await again.ready()
        await assert_recovered(discord, store)


@on_both
async def test_a_locked_database_refuses_changes_nothing_and_recovers(discord, bot, store):
    await start(discord)
    async with locked(store):
        await assert_refused_and_unchanged(discord, store)
    await assert_recovered(discord, store)


async def test_a_slow_disk_is_acknowledged_in_time_and_answered_only_once_saved(discord, stall):
    await start(discord)
    delays = []
    # The best of a few, so that a busy machine cannot fail it.
    while len(delays) < 5 and min(delays, default=3) >= 3:
        stall.touch()
        reply = await wound(discord).acknowledged()
        assert reply.callback["type"] == DEFERRED and not reply.messages
        delays.append(reply.acknowledged_after)
        stall.unlink()
        assert "Duke" in await accepted(reply)
    assert min(delays) < 3
    assert await checks(discord) == len(delays)


async def test_a_slow_command_is_answered_though_its_acknowledgement_drew_a_5xx(discord, stall):
    await start(discord)
    stall.touch()
    discord.fail("POST", "/callback$", 500, after=True)
    reply = await wound(discord).acknowledged()
    assert reply.callback["type"] == DEFERRED
    stall.unlink()
    assert "Duke" in await accepted(reply)


async def test_a_slow_press_is_acknowledged_and_then_loses_its_buttons(discord, stall):
    await start(discord)
    prompt = await accepted(attack(discord))
    stall.touch()
    reply = await discord.press(prompt.message, "Damage", user=MEG).acknowledged()
    assert not reply.messages
    stall.unlink()
    assert "damage" in await accepted(reply) and not prompt.labels
