"""What happens as the database fills: to a command's time, to memory, and on disk."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks.compare import Row, compared, interleaved
from benchmarks.rig import launched
from benchmarks.workloads import NAMES, WOUND
from bot.cards.reply import outcome_cards
from bot.client import system_die
from bot.odds.pool import Pool
from bot.service.caller import Caller
from bot.service.documents import slot_for
from bot.service.encounters import Start
from bot.service.fighting import Do
from bot.service.npcs import AddNpc
from bot.service.service import Service
from bot.storage.channels import Heading
from bot.storage.store import Store
from tests.standin import GUILD, USER

COMMANDS = 1000
MEMORY_LIMIT = 200
PASSES = 30
"""Enough for every channel's tracker to have had its turn, which takes 500 s."""


def _gm(channel: int) -> Caller:
    return Caller(GUILD, channel, USER, "gm", int(time.time()))


def _wound(number: int) -> Do:
    return Do("wound", None, NAMES[number % len(NAMES)], {"amount": 1})


async def _filled(path: Path, encounters: int, lines: int) -> Service:
    """Channels 1 and up are copies of one fight, each with this many lines of log."""
    store = Store(f"sqlite+aiosqlite:///{path}")
    await store.database.open()
    service = Service(store, system_die, Pool().run)
    await service.perform(_gm(0), Start(), *(AddNpc(name, WOUND.sheet) for name in NAMES))
    await service.perform(_gm(0), _wound(0))
    line, state = (await store.channels.lines(0))[-1], (await store.channels.present(0)).state
    for channel in range(1, encounters + 1):
        changes = [store.channels.describe(Heading(channel, GUILD, True, [USER], None))]
        for version in range(1, lines + 1):
            copy = line._replace(channel_id=channel, version=version)
            changes += store.channels.advance(copy, slot_for(version), state)
        await store.database.commit(*changes)
    return service


async def _command_time(service: Service, encounters: int, chance: random.Random) -> float:
    """With nothing cached, so that every command has to find its fight in the database."""
    start = time.perf_counter()
    for number in range(COMMANDS):
        service.store.channels.cache.clear()
        outcome_cards(await service.perform(_gm(chance.randint(1, encounters)), _wound(number)))
    return (time.perf_counter() - start) / COMMANDS * 1000


async def growth(folder: Path, runs: int) -> AsyncIterator[Row]:
    for what, usual, bigger in (
        ("10,000 encounters against 1,000", (1000, 10), (10_000, 10)),
        ("2,000 lines of log each against 200", (100, 200), (100, 2000)),
    ):
        sizes = [bigger, usual]
        services = [await _filled(folder / f"{size[0]}-{size[1]}.db", *size) for size in sizes]
        samples = (
            partial(_command_time, service, size[0], random.Random(1))
            for service, size in zip(services, sizes, strict=True)
        )
        big, small = await interleaved(runs, *samples)
        for service in services:
            await service.store.database.close()
        yield compared(f"a command, {what}", big, small, "ms", most=1.2)
    grown = (folder / "100-2000.db").stat().st_size - (folder / "100-200.db").stat().st_size
    yield Row("stored for each `/wound`, once the undo ring is full", f"{grown / (100 * 1800):,.0f} bytes")
    yield Row(
        "stored for a channel with 200 actions", f"{(folder / '100-200.db').stat().st_size / 1e5:,.0f} KB"
    )


async def crowd(folder: Path, _: int) -> AsyncIterator[Row]:
    encounters, at_once = 10_000, 100
    await (await _filled(folder / "bench.db", encounters, 1)).store.database.close()
    memory = []
    async with launched(folder, record=False) as rig:

        async def touch(first: int, target: str) -> None:
            for channel in range(first, encounters + 1, at_once):
                await rig.say(channel, "/wound", target=target, amount=1)

        for target in islice(cycle(NAMES), PASSES):
            await asyncio.gather(*(touch(first, target) for first in range(1, at_once + 1)))
            memory.append(rig.megabytes)
    verdict = f"under {MEMORY_LIMIT} MB: {'met' if max(memory) < MEMORY_LIMIT else 'MISSED'}"
    passes = ", ".join(f"{megabytes:.0f}" for megabytes in [memory[0], *memory[4::5]])
    yield Row("memory after 1, 5, 10... passes over 10,000 encounters", f"{passes} MB", target=verdict)
