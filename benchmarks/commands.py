"""Whole commands over real sockets: flat out, and at a steady pace."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.compare import Row, compared, interleaved
from benchmarks.rig import CHANNELS, EMPTY_BOT, Rig, launched
from benchmarks.workloads import ATTACK, CHOICE, NAMES, SWEEP, WOUND, Workload
from tests.storage.postgres import SERVER, fresh_database

RATE, SECONDS = 100, 20


async def busy(folder: Path, runs: int) -> AsyncIterator[Row]:
    for workload, most in ((WOUND, 2), (ATTACK, 2.5), (SWEEP, 2.5), (CHOICE, None)):
        with TemporaryDirectory(dir=folder) as own:
            yield await _flat_out(Path(own), runs, workload, most)


async def postgres(folder: Path, runs: int) -> AsyncIterator[Row]:
    """The bot's CPU alone, without the server's."""
    workload = replace(WOUND, name="`/wound` on PostgreSQL")
    if not SERVER:
        yield Row(workload.name, "skipped: TEST_POSTGRES_URL is not set")
        return
    with fresh_database() as url:
        yield await _flat_out(folder, runs, workload, None, url)


async def _flat_out(folder: Path, runs: int, workload: Workload, most: float | None, url: str = "") -> Row:
    requests = []
    async with launched(folder, url=url) as ours, launched(folder, EMPTY_BOT) as empty:
        await ours.everywhere(workload.set_up)

        async def our_cpu() -> float:
            await ours.everywhere(workload.refresh)
            cpu, asked = await ours.cost(ours.everywhere(workload.play), trackers=True)
            requests.append(asked)
            return cpu

        async def empty_cpu() -> float:
            return (await empty.cost(empty.everywhere(WOUND.play), trackers=False))[0]

        cpu, baseline = await interleaved(runs, our_cpu, empty_cpu)
    return compared(f"{workload.name} ({median(requests):.2f} requests)", cpu, baseline, "ms CPU", most=most)


async def steady(folder: Path, runs: int) -> AsyncIterator[Row]:
    async with launched(folder) as ours, launched(folder, EMPTY_BOT) as empty:
        await ours.everywhere(WOUND.set_up)
        await ours.cost(ours.everywhere(WOUND.refresh), trackers=True)
        results = [[await _paced(rig, trackers=rig is ours) for rig in (ours, empty)] for _ in range(runs)]
    mine, theirs = ([median(one) for one in zip(*side, strict=True)] for side in zip(*results, strict=True))
    for place, (what, unit) in enumerate(
        [("p50", "ms"), ("p99", "ms"), ("cost", "ms CPU"), ("requests", "each")]
    ):
        yield compared(f"`/wound` at {RATE} a second: {what}", mine[place], theirs[place], unit)


async def _paced(rig: Rig, *, trackers: bool) -> tuple[float, float, float, float]:
    replies = []

    async def send() -> None:
        start = time.perf_counter()
        for number in range(RATE * SECONDS):
            await asyncio.sleep(start + number / RATE - time.perf_counter())
            turn, place = divmod(number, len(CHANNELS))
            command = rig.say(CHANNELS[place], "/wound", target=NAMES[turn % len(NAMES)], amount=1)
            replies.append(asyncio.create_task(command))
        await asyncio.gather(*replies)

    cpu, requests = await rig.cost(send(), trackers=trackers)
    centiles = quantiles((reply.result().answered_after * 1000 for reply in replies), n=100)
    return centiles[49], centiles[98], cpu, requests
