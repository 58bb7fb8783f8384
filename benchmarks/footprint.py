"""Start-up and idle memory, against merely importing the three big libraries."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median

import psutil

from benchmarks.compare import Row, compared, interleaved
from benchmarks.rig import launched

IMPORTS = "import discord, sqlalchemy.ext.asyncio, alembic.command; print(flush=True); input()"


async def footprint(folder: Path, runs: int) -> AsyncIterator[Row]:
    our_memory, their_memory = [], []
    async with launched(folder):
        pass  # a first start also makes the database

    async def ours() -> float:
        start = time.perf_counter()
        async with launched(folder) as rig:
            seconds = time.perf_counter() - start
            await asyncio.sleep(3)
            our_memory.append(rig.megabytes)
        return seconds

    async def theirs() -> float:
        start, pipe = time.perf_counter(), asyncio.subprocess.PIPE
        child = await asyncio.create_subprocess_exec(sys.executable, "-c", IMPORTS, stdin=pipe, stdout=pipe)
        if child.stdout:
            await child.stdout.readline()
        seconds = time.perf_counter() - start
        their_memory.append(psutil.Process(child.pid).memory_info().rss / 1e6)
        await child.communicate(b"\n")
        return seconds

    seconds, baseline = await interleaved(runs, ours, theirs)
    yield compared("start-up, until logged in", seconds, baseline, "s", most=1.5)
    yield compared("idle memory", median(our_memory), median(their_memory), "MB", most=1.5)
