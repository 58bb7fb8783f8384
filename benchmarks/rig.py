"""A real process behind the loopback stand-in, with its CPU and memory read from outside."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from benchmarks.workloads import Say
from bot.cards.card import CRIMSON
from bot.chat.upkeep import EDITS_A_SECOND
from tests.standin import StandIn

CHANNELS = range(1000, 1200)
EMPTY_BOT = Path(__file__).with_name("empty_bot.py")


class Rig:
    def __init__(self, discord: Any, pid: int) -> None:
        self.discord, self._process = discord, psutil.Process(pid)
        self.commands = 0

    @property
    def cpu(self) -> float:
        """Seconds, over all its threads, the kernel's share included."""
        times = self._process.cpu_times()
        return float(times.user + times.system)

    @property
    def megabytes(self) -> float:
        return float(self._process.memory_info().rss / 1e6)

    async def say(self, channel: int, what: Any, label: str = "", /, **options: Any) -> Any:
        discord = self.discord
        reply = await (
            discord.press(what, label) if label else discord.slash(what, channel=channel, **options)
        )
        if reply.message["embeds"][0].get("color") == CRIMSON:
            raise RuntimeError(f"A benchmark's command was refused: {reply.text}")
        self.commands += 1
        return reply

    async def everywhere(self, work: Callable[[Say], Awaitable[None]]) -> None:
        """In every channel at once, each sending its next command when the last is answered."""
        await asyncio.gather(*(work(partial(self.say, channel)) for channel in CHANNELS))

    async def cost(self, work: Awaitable[None], *, trackers: bool) -> tuple[float, float]:
        """Milliseconds of CPU, and requests to Discord, for each command."""
        self.discord.requests.clear()
        self.discord.exchanges.clear()
        cpu, self.commands = self.cpu, 0
        await work
        if trackers:
            await asyncio.sleep(len(CHANNELS) / EDITS_A_SECOND + 1)
        return (self.cpu - cpu) / self.commands * 1000, len(self.discord.requests) / self.commands


@asynccontextmanager
async def launched(
    folder: Path, script: Path | None = None, *, record: bool = True, url: str = ""
) -> AsyncIterator[Rig]:
    settings = {"DATABASE_URL": url or f"sqlite+aiosqlite:///{folder}/bench.db", "FLOOD_LIMIT": "0"}
    async with (
        StandIn(record=record) as discord,
        discord.launch("run", cwd=folder, env=settings, script=script) as process,
    ):
        await process.ready()
        yield Rig(discord, process.pid)
