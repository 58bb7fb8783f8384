"""Several processes on one PostgreSQL, and a PostgreSQL that comes and goes."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import text

from tests.faults.fights import (
    accepted,
    attack,
    checks,
    commands,
    overdue,
    start,
    tracker,
    wound,
)
from tests.standin import CHANNEL, StandIn, guild_on, until
from tests.storage.wire import Wire

pytestmark = pytest.mark.databases("postgres")


async def test_two_shard_processes_migrate_once_sync_once_and_time_out_once(database_url, store, tmp_path):
    places = [{"guild": guild_on(shard), "channel": 100 + shard} for shard in (0, 1)]
    async with StandIn(guilds={place["guild"]: [place["channel"]] for place in places}) as discord:

        @asynccontextmanager
        async def both():
            env = {"DATABASE_URL": database_url, "SHARD_COUNT": "2"}
            async with (
                discord.launch("run", cwd=tmp_path, env=env | {"SHARD_IDS": "0"}) as first,
                discord.launch("run", cwd=tmp_path, env=env | {"SHARD_IDS": "1"}) as second,
            ):
                await asyncio.gather(first.ready([0]), second.ready([1]))
                yield first, second
                for process in (first, second):
                    assert await process.stop() == 0 and "Traceback" not in process.log

        # A second migration would fail on tables that exist, and take its process down.
        async with both():
            for place in places:
                await start(discord, **place)
                await accepted(discord.slash("/encounter house", rule="timeout", value="24", **place))
                await accepted(attack(discord, **place))
        assert len(await store.database.rows(text("SELECT * FROM alembic_version"))) == 1
        for place in places:
            await overdue(store, place["channel"])

        def announced(channel):
            return [
                one for one in discord.asked("POST", f"^/channels/{channel}/") if "takes" in str(one.body)
            ]

        async with both():
            await until(lambda: all(announced(place["channel"]) for place in places))
            for place in places:
                await accepted(wound(discord, **place))
        for place in places:
            assert (await commands(store, place["channel"])).count("timeout") == 1
            assert len(announced(place["channel"])) == 1
        assert len(discord.asked("PUT", "/commands")) == 1
        assert not await store.guilds.departed(), "a process took the other's server for one it had left"


async def test_an_outage_is_refused_and_recovered_from(discord, database_url, store, tmp_path):
    async with (
        Wire(database_url) as wire,
        discord.launch("run", cwd=tmp_path, env={"DATABASE_URL": wire.url}) as bot,
    ):
        await bot.ready()
        await start(discord)
        await tracker(discord)
        await until(lambda: store.channels.board(CHANNEL))

        wire.cut()
        await accepted(wound(discord))

        wire.cut(stay_down=True)
        await wound(discord).says("nothing was changed")
        wire.down = False
        await accepted(wound(discord))
        assert await checks(discord) == 2

        wire.lose_next_commit = True
        await wound(discord).says("cannot tell whether it counted")
        assert await checks(discord) == 3
        assert (await commands(store)).count("wound") == 3
        assert "Traceback" not in bot.log
