"""`chandelier run`: the bot, from its first check to a clean stop."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack, suppress

from bot.client import Chandelier
from bot.ops import database, logins
from bot.settings import Settings, SetupError
from bot.storage.failures import Unavailable

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows Ctrl+C cancels this task, which also closes
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    url = database.parse(settings.database_url)
    async with AsyncExitStack() as stack:
        stack.enter_context(database.exclusive(url))
        with database.explained(url):
            client = Chandelier(settings)
        await stack.enter_async_context(client)
        if settings.http_port:
            from bot.ops.monitor import Monitor

            await stack.enter_async_context(Monitor(client).listening(settings.http_host, settings.http_port))
        living, stopping = asyncio.create_task(_live(client)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait((living, stopping), return_when=asyncio.FIRST_COMPLETED)
        finally:
            if stop.is_set():
                log.info("Stopping, once the commands under way are done")
            # This ends only starting and reconnecting: the shards and commands are tasks of their own.
            living.cancel()
            stopping.cancel()
            with suppress(asyncio.CancelledError):
                await living
            await client.close()
    log.info("Stopped")


async def _live(client: Chandelier) -> None:
    settings = client.settings
    await database.prepare(database.parse(settings.database_url))
    try:
        with logins.explained():
            await client.login(settings.token)
            _invite(client)
            ration = logins.Ration(client.store, settings)
            if seconds := await ration.wait():
                log.warning("Restarted too often: waiting %.0f s, to spare Discord's daily logins", seconds)
                await asyncio.sleep(seconds)
            await ration.spend()
            _calm_the_collector()
            await client.connect()
    except Unavailable as error:
        raise SetupError(f"Cannot use the database: {error}. Try `chandelier doctor`.") from error


def _calm_the_collector() -> None:
    """Each command copies its encounter, and by default Python keeps searching the copies for cycles."""
    gc.freeze()
    gc.set_threshold(50_000)


def _invite(client: Chandelier) -> None:
    line = f"Logged in as {client.user}. Invite it to a server: {client.invite_link}"
    if client.settings.log_format == "json":
        log.info("%s", line)
    else:
        print(line, flush=True)
