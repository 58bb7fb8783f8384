"""The real process, against the stand-in."""

import json
import socket
import sqlite3
import time
from contextlib import closing

import aiohttp
import pytest

from bot.ops import logins
from bot.settings import Settings
from bot.storage.store import Store
from tests.standin import TOKEN, until


async def test_from_the_bare_command_to_a_clean_stop(discord, finish, tmp_path):
    async with discord.launch(cwd=tmp_path) as bot:
        await bot.ready()
        await discord.slash("/encounter start")
        await discord.slash("/npc add", name="Guard")
        assert "https://discord.com/oauth2/authorize?client_id=4242" in bot.log

        status, said = await finish("run")
        assert status == 1 and said.startswith("Another Chandelier process") and said.count("\n") == 1
        assert (await finish("backup", "live.db"))[0] == 0
        with closing(sqlite3.connect(tmp_path / "live.db")) as file:
            assert b"Guard" in file.execute("SELECT state FROM snapshots ORDER BY -version").fetchone()[0]

        held_up = discord.fail("POST", "/callback", 429, retry_after=1)
        under_way = discord.slash("/npc add", name="Duke")
        await until(lambda: held_up.hits)
        assert await bot.stop() == 0
    assert "Duke" in under_way and not under_way.private
    assert "Stopped" in bot.log and "Traceback" not in bot.log and "ERROR" not in bot.log
    assert not (tmp_path / "chandelier.db-wal").exists()


async def test_a_bad_token_is_one_line(finish):
    status, said = await finish("run", DISCORD_TOKEN="not.the.one")
    assert status == 1 and said.startswith("Discord refused DISCORD_TOKEN") and said.count("\n") == 1


async def test_a_token_reset_while_running_stops_it(discord, tmp_path):
    async with discord.launch("run", cwd=tmp_path) as bot:
        await bot.ready()
        discord.token = "a.new.one"
        discord.gateway.drop()
        assert await bot.wait() == 1
    assert bot.log.splitlines()[-1].startswith("Discord refused DISCORD_TOKEN")


async def test_discord_unreachable_is_one_line(discord, finish, closed_port):
    discord.port = closed_port
    status, said = await finish("run")
    assert status == 1 and said.startswith("Cannot reach Discord") and said.count("\n") == 1


async def test_a_port_in_use_is_one_line(finish):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, said = await finish("run", HTTP_PORT=str(taken.getsockname()[1]))
    assert status == 1 and "Change HTTP_PORT" in said and said.count("\n") == 1


async def test_health_and_metrics(discord, finish, tmp_path, free_port):
    env = {"HTTP_PORT": str(free_port)}
    async with (
        discord.launch("run", cwd=tmp_path, env=env) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{free_port}") as web,
    ):

        async def becomes(status, **parts):
            async def holds():
                async with web.get("/healthz") as response:
                    return (response.status, await response.json()) == (status, parts)

            assert await until(holds)

        await bot.ready()
        await discord.slash("/encounter start")
        await discord.slash("/npc remove", name="Nobody")
        await becomes(200, gateway=True, database=True)
        assert (await finish("health", **env))[0] == 0
        metrics = await (await web.get("/metrics")).text()
        for line in ('total{result="ok"} 1', 'total{result="refused"} 1', "seconds_count 2", "gateway_up 1"):
            assert line in metrics

        with closing(sqlite3.connect(tmp_path / "chandelier.db")) as meddler:
            meddler.execute("BEGIN IMMEDIATE")
            await becomes(503, gateway=True, database=False)
        await becomes(200, gateway=True, database=True)

        discord.gateway.serve = no_gateway
        discord.gateway.drop()
        await becomes(503, gateway=False, database=True)
        assert (await finish("health", **env))[0] == 1
        assert await bot.stop() == 0
    assert "does not answer" in (await finish("health", **env))[1]


async def no_gateway(_):
    return aiohttp.web.Response(status=503)


async def test_json_at_debug_holds_no_token(discord, tmp_path):
    env = {"LOG_LEVEL": "debug", "LOG_FORMAT": "json"}
    async with discord.launch("run", cwd=tmp_path, env=env) as bot:
        await bot.ready()
        discord.fail("POST", "/callback", 429)
        reply = await discord.slash("/npc add", name="Guard")
        await bot.stop()
    messages = [json.loads(line)["message"] for line in bot.log.splitlines()]
    assert any("[hidden]/callback" in message for message in messages)
    assert any("oauth2/authorize" in message for message in messages)
    assert TOKEN not in bot.log and reply.payload["token"] not in bot.log


@pytest.fixture
async def store(tmp_path):
    store = Store(f"sqlite+aiosqlite:///{tmp_path}/chandelier.db")
    await store.database.open()
    yield store
    await store.database.close()


async def test_a_crash_loop_waits_and_can_still_be_stopped(discord, store, tmp_path):
    await store.remember("logins of shard 0", str(time.time() + 10**9))
    async with discord.launch("run", cwd=tmp_path) as bot:
        await until(lambda: "Restarted too often: waiting 180 s" in bot.log)
        assert await bot.stop() == 0
    assert discord.gateway.identifies == 0


class Memory(dict):
    async def recall(self, key):
        return self.get(key)

    async def remember(self, key, value):
        self[key] = value


@pytest.mark.parametrize("shards", [1, 2, 16, 200])
async def test_a_day_of_crashes_stays_within_discords_logins(monkeypatch, shards):
    clock, memory, starts = [0.0], Memory(), []
    monkeypatch.setattr(logins, "time", type("Clock", (), {"time": lambda: clock[0]}))
    while clock[0] < 24 * 3600:
        ration = logins.Ration(memory, Settings(shard_count=shards))
        clock[0] += await ration.wait()
        await ration.spend()
        starts.append(clock[0])
    assert starts[0] == 0
    assert 500 < sum(start <= 24 * 3600 for start in starts) * shards <= 700


async def test_sigterm_ends_the_demo_and_its_databases(discord, tmp_path):
    async with discord.launch("demo", "--no-browser", cwd=tmp_path, env={"TMPDIR": str(tmp_path)}) as demo:
        await until(lambda: "http://127.0.0.1" in demo.log)
        assert list(tmp_path.iterdir())
        assert await demo.stop() == 0
    assert not list(tmp_path.iterdir()) and "Traceback" not in demo.log
