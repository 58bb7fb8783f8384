"""Durable commits, against the same two statements through sqlite3 in a transaction each."""

import asyncio
import itertools
import os
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path

from benchmarks.compare import Row, compared, interleaved
from bot.service.documents import slot_for
from bot.storage.channels import Line
from bot.storage.store import Store

STATE = os.urandom(4096)
EVENTS = os.urandom(300)
COMMITS = 4000


async def commits(folder: Path, runs: int) -> AsyncIterator[Row]:
    for channels, least in ((200, 2), (1, 0.2)):
        ours, raw = await _rates(folder, runs, channels)
        yield compared(f"commits of 4 KB, channels: {channels}", ours, raw, "a second", least=least)


async def _rates(folder: Path, runs: int, channels: int) -> list[float]:
    store, twin = (Store(f"sqlite+aiosqlite:///{folder}/{name}{channels}.db") for name in ("ours", "raw"))
    await store.database.open()
    await twin.database.open()
    await twin.database.close()
    each = COMMITS // channels
    our_runs, raw_runs = itertools.count(), itertools.count()

    def lines(channel: int, run: int) -> list[Line]:
        versions = range(run * each + 1, (run + 1) * each + 1)
        return [Line(channel, version, 1, 0, 1, "gm", "wound", EVENTS) for version in versions]

    async def write(waiting: list[Line]) -> None:
        for line in waiting:
            await store.database.commit(*store.channels.advance(line, slot_for(line.version), STATE))

    async def our_rate() -> float:
        run, start = next(our_runs), time.perf_counter()
        await asyncio.gather(*(write(lines(channel, run)) for channel in range(channels)))
        return COMMITS / (time.perf_counter() - start)

    async def raw_rate() -> float:
        run, start = next(raw_runs), time.perf_counter()
        for line in itertools.chain(*zip(*(lines(channel, run) for channel in range(channels)), strict=True)):
            raw.execute("BEGIN IMMEDIATE")
            raw.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)", line)
            snapshot = (line.channel_id, slot_for(line.version), line.version, STATE)
            raw.execute(
                "INSERT INTO snapshots VALUES (?, ?, ?, ?) "
                "ON CONFLICT DO UPDATE SET version = excluded.version, state = excluded.state",
                snapshot,
            )
            raw.execute("COMMIT")
        return COMMITS / (time.perf_counter() - start)

    with closing(sqlite3.connect(folder / f"raw{channels}.db", isolation_level=None)) as raw:
        raw.execute("PRAGMA synchronous=FULL")
        rates = await interleaved(runs, our_rate, raw_rate)
    await store.database.close()
    return rates
