"""What happens without a command: timeouts, deletions, and servers coming and going."""

import logging
from collections.abc import Awaitable
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.chat.callers import now
from bot.chat.desk import Desk
from bot.cogs.base import Form
from bot.refusal import Refusal
from bot.service import erasure
from bot.service.caller import NOBODY, Caller
from bot.service.salvage import Abandon
from bot.service.timeouts import Tick
from bot.storage.failures import Unavailable

log = logging.getLogger(__name__)


class Watch(Form):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        # What could not be written down when it happened. Each sweep tries again.
        self._roll_call_owed = False
        self._deleted: set[tuple[int, int]] = set()

    def _is_ours(self, guild: int) -> bool:
        """With several processes, each looks after the servers on its own shards."""
        client = self.desk.client
        shards: list[int] | None = getattr(client, "shard_ids", None)
        return shards is None or (guild >> 22) % (client.shard_count or 1) in shards

    async def cog_unload(self) -> None:
        self._every_minute.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._roll_call_owed = True
        if not self._every_minute.is_running():
            self._every_minute.start()

    async def _note_servers(self, writing: Awaitable[None]) -> None:
        try:
            await writing
        except Unavailable as error:
            self._roll_call_owed = True
            log.warning("The database is unavailable: %s", error)

    @tasks.loop(minutes=1)
    async def _every_minute(self) -> None:
        try:
            await self.sweep(now())
        except Unavailable as error:
            log.warning("The database is unavailable: %s", error)
        except Exception:
            log.exception("A sweep failed")

    async def sweep(self, time: int) -> None:
        store = self.desk.service.store
        for heading in await store.channels.due(time):
            if self._is_ours(heading.guild_id):
                await self._time_out(Caller(heading.guild_id, heading.channel_id, NOBODY, "", time))
        for guild, channel in list(self._deleted):
            await self._abandon(guild, channel)
        await store.notes.expire(time)
        if self._roll_call_owed:
            # Before erasing, or a server whose return went unrecorded would lose everything.
            present = {guild.id for guild in self.desk.client.guilds}
            await erasure.take_roll_call(store, present, self._is_ours, now())
            self._roll_call_owed = False
        await erasure.erase_departed(store, self._is_ours, time)

    async def _time_out(self, caller: Caller) -> None:
        try:
            while True:
                await self.desk.announce(await self.desk.service.perform(caller, Tick()))
        except Refusal:
            pass  # nothing more is due
        except Unavailable:
            raise
        except Exception:
            log.exception("A timeout failed in channel %s", caller.channel)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_servers(self.desk.service.store.guilds.depart(guild.id, now()))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_servers(self.desk.service.store.guilds.come_back(guild.id))

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        with suppress(Unavailable):
            await self.desk.upkeep.deleted(event.guild_id or 0, event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        with suppress(Unavailable):
            await self.desk.upkeep.deleted(event.guild_id or 0, event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._abandon(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._abandon(event.guild_id, event.thread_id)

    async def _abandon(self, guild: int, channel: int) -> None:
        self._deleted.discard((guild, channel))
        try:
            with suppress(Refusal):
                await self.desk.service.perform(Caller(guild, channel, NOBODY, "", now()), Abandon())
        except Unavailable as error:
            self._deleted.add((guild, channel))
            log.warning("The database is unavailable: %s", error)
