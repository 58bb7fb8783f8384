"""The real bot on throwaway databases, in a Discord look-alike on loopback."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import simcord

from bot.client import Chandelier
from bot.demo.tables import BOARDING, GM, TAVERN, DemoTable
from bot.settings import Settings, SetupError

FINDING_YOUR_WAY = "Switch player with **Viewing as**, at the top, and scroll down for replies."
GETTING_A_TOKEN = """\
To play on Discord, make an application at https://discord.com/developers/applications, copy the
token from its Bot page into a file named .env as DISCORD_TOKEN=..., and start Chandelier again."""


def run(port: int | None = None, open_browser: bool = True) -> None:
    """Serve both tables until Ctrl-C. The second takes the port after the first."""
    with TemporaryDirectory(prefix="chandelier-demo-") as folder, suppress(KeyboardInterrupt):
        stop = threading.Event()
        second: Future[str] = Future()
        # The simulator shows one channel on each event loop, so the second table has a thread of its own.
        thread = threading.Thread(
            target=lambda: asyncio.run(_serve_second(Path(folder), port and port + 1, second, stop))
        )
        thread.start()
        try:
            asyncio.run(_serve_first(Path(folder), port, second.result(), open_browser=open_browser))
        except OSError as error:
            raise SetupError(
                f"The demo cannot listen there ({error.strerror}). Try another --port."
            ) from None
        finally:
            stop.set()
            thread.join()


async def _serve_first(folder: Path, port: int | None, second: str, *, open_browser: bool) -> None:
    async with open_table(TAVERN, folder, port, f"\nNext door: [{BOARDING.title}]({second})") as preview:
        print(f"Chandelier's demo is open. Nothing is kept, and Ctrl-C ends it.\n\n  {TAVERN.title}")
        print(f"  {preview.url}\n\n  {BOARDING.title}\n  {second}\n\n{GETTING_A_TOKEN}", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await preview.wait_closed()


async def _serve_second(folder: Path, port: int | None, url: Future[str], stop: threading.Event) -> None:
    try:
        async with open_table(BOARDING, folder, port) as preview:
            url.set_result(preview.url)
            await asyncio.to_thread(stop.wait)
    except Exception as error:
        if url.done():
            raise
        url.set_exception(error)


@asynccontextmanager
async def open_table(table: DemoTable, folder: Path, port: int | None, also: str = "") -> AsyncIterator[Any]:
    # The simulator's clock stands still, so every command would count toward one minute's flood limit.
    client = Chandelier(
        Settings(database_url=f"sqlite+aiosqlite:///{folder / table.channel}.db", flood_limit=0)
    )
    client.desk.upkeep.first_delay = 0
    async with simcord.run(client, check_errors=False, settle_timeout=30) as env:
        try:
            env.backend.bot_user.name = "Chandelier"
            guild = env.create_guild("Chandelier demo")
            channel = guild.create_text_channel(table.channel, topic=table.title)
            people = {name: guild.add_member(env.create_user(name)) for name in (*table.players, GM)}
            for who, command, options in table.setup:
                await people[who].slash(channel, command, **options)
            await people[GM].send(channel, f"{FINDING_YOUR_WAY} {table.things_to_try}{also}")
            await people[GM].slash(channel, "encounter show")
            async with env.preview(
                channel, viewers=list(people.values()), layout="channel", port=port
            ) as preview:
                yield preview
        finally:
            await client.close()
