"""Logging in to Discord: what its refusals mean, and how often it may be tried."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.chat.trouble import describe
from bot.settings import GET_A_TOKEN, Settings, SetupError
from bot.storage.store import Store

# Discord resets a token after 1,000 logins in a day, one for each shard at each start. These allow 630.
BURST = 150
REFILL_SECONDS = 180

_BAD_TOKEN = f"Discord refused DISCORD_TOKEN as invalid. {GET_A_TOKEN}"
_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused this shard. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT to one for each 1,000 servers.",
}


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise SetupError(_BAD_TOKEN) from error
    except discord.ConnectionClosed as error:
        unknown = f"Discord closed the connection for good (code {error.code}). Try `chandelier doctor`."
        raise SetupError(_CLOSE_CODES.get(error.code, unknown)) from error
    except discord.HTTPException as error:
        raise SetupError(
            f"Discord would not let the bot in ({describe(error)}). Try again in a few minutes, "
            "and check any proxy or firewall."
        ) from error
    except (aiohttp.ClientError, discord.GatewayNotFound, ConnectionError, TimeoutError) as error:
        raise SetupError(
            f"Cannot reach Discord ({describe(error)}). Check this machine's network, DNS and certificates."
        ) from error


class Ration:
    """A bucket of starts, kept in the database so that it outlives any crash.

    Each process's bucket is scaled by the number of shards, so the total holds however they are divided.
    """

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._key = f"logins of shard {min(settings.shard_ids or [0])}"
        self._cost = REFILL_SECONDS * settings.shard_count
        self._credit = max(0, BURST * REFILL_SECONDS - self._cost)

    async def wait(self) -> float:
        """Seconds until the next start is allowed."""
        return max(0, await self._debt() - self._credit)

    async def spend(self) -> None:
        await self._store.remember(self._key, str(time.time() + await self._debt() + self._cost))

    async def _debt(self) -> float:
        full_at = float(await self._store.recall(self._key) or 0)
        # Capped, in case the clock has been set back.
        return min(max(0, full_at - time.time()), self._credit + self._cost)
