import asyncio
import os
import signal
import subprocess
import sys

import discord
import pytest
import simcord
from discord.ext import commands

from bot.dice.parser import parse
from bot.odds.dice import dice_odds, read_question
from bot.odds.pool import JobFailed, Pool
from bot.refusal import Refusal


@pytest.fixture
async def pool():
    pool = Pool(workers=1, queue=1)
    yield pool
    await pool.close()


async def test_a_job_runs_in_another_process_at_low_priority(pool):
    assert await pool.run(os.getpid) != os.getpid()
    assert await pool.run(os.nice, 0) == min(19, os.nice(0) + 10)


@pytest.mark.parametrize("name", ["DISCORD_TOKEN", "DATABASE_URL"])
async def test_the_child_inherits_no_secrets(pool, monkeypatch, name):
    monkeypatch.setenv(name, "secret")
    assert await pool.run(os.getenv, name) is None


async def test_refusals_and_bugs_come_back_apart(pool):
    with pytest.raises(Refusal, match="position 3"):
        await pool.run(parse, "d6q")
    with pytest.raises(JobFailed, match="ZeroDivisionError"):
        await pool.run(divmod, 1, 0)
    with pytest.raises(JobFailed, match="exited with 3"):
        await pool.run(os._exit, 3)
    assert await pool.run(print, "noise") is None


async def test_too_much_memory_is_refused(pool):
    with pytest.raises(Refusal, match="512 MB"):
        await pool.run(bytearray, 1 << 30)


async def test_a_job_that_never_ends_is_refused():
    pool = Pool(seconds=0.2)
    with pytest.raises(Refusal, match="too heavy"):
        await pool.run(signal.pause)
    await pool.close()


async def test_a_full_pool_refuses_and_closing_ends_its_jobs(pool):
    jobs = [asyncio.create_task(pool.run(signal.pause)) for _ in range(2)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="busy"):
        await pool.run(abs, 1)
    await pool.close()
    for job in (*jobs, pool.run(abs, 1)):
        with pytest.raises(Refusal, match="shutting down"):
            await job


async def test_a_cancelled_job_frees_its_place(pool):
    job = asyncio.create_task(pool.run(signal.pause))
    await asyncio.sleep(0)
    job.cancel()
    assert await pool.run(abs, -1) == 1


async def test_a_command_that_uses_the_pool_settles_under_simcord(pool):
    class Client(commands.Bot):
        async def setup_hook(self):
            await self.tree.sync()

    client = Client("!", intents=discord.Intents.default())

    @client.tree.command()
    async def odds(interaction: discord.Interaction):
        await interaction.response.defer()
        answer = await pool.run(dice_odds, read_question("4dF >= 0"))
        await interaction.edit_original_response(content=answer.lines[1])

    async with simcord.run(client) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("table")
        result = await guild.add_member(env.create_user("Meg")).slash(channel, "odds")
        assert "61.7%" in result.response.content


def test_asking_for_odds_imports_nothing_heavy():
    code = "import sys, bot.odds.dice, bot.odds.pool; print({'PIL', 'icepool', 'discord'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
