"""The `chandelier` command."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Sequence

from bot.settings import Settings, SetupError


def main(argv: Sequence[str] | None = None) -> None:
    """Returns on success; otherwise exits."""
    parser = argparse.ArgumentParser(prog="chandelier")
    parser.add_subparsers().add_parser("run", help="connect to Discord")
    parser.parse_args(argv)
    logging.basicConfig(level=logging.INFO)
    try:
        asyncio.run(_run(Settings.from_environment()))
    except SetupError as error:
        sys.exit(str(error))


async def _run(settings: Settings) -> None:
    from bot.client import Chandelier

    if not settings.token:
        raise SetupError("DISCORD_TOKEN is not set.")
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with Chandelier(settings) as client:
        await client.login(settings.token)
        print(f"Invite the bot to a server: {client.invite_link}", flush=True)
        tasks = [asyncio.create_task(client.connect()), asyncio.create_task(stop.wait())]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await client.close()
        done.pop().result()
