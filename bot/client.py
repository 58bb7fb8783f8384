"""The one place where the parts are put together."""

import hashlib
import json
import logging
import secrets
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import trouble
from bot.chat.desk import Desk
from bot.cogs.bestiary import Bestiary
from bot.cogs.buttons import Buttons
from bot.cogs.characters import Characters
from bot.cogs.dice import Dice
from bot.cogs.encounters import Encounters
from bot.cogs.fighting import Fighting
from bot.cogs.fudge import Fudge
from bot.cogs.help import Help
from bot.cogs.npcs import Npcs
from bot.cogs.odds import Odds
from bot.cogs.pyrates import Pyrates
from bot.cogs.watch import Watch
from bot.cogs.wounds import Wounds
from bot.odds.pool import Pool
from bot.refusal import Refusal
from bot.rules.play import Die
from bot.service.service import Service
from bot.settings import Settings
from bot.storage.failures import Unavailable
from bot.storage.store import Store

log = logging.getLogger(__name__)

COGS = (
    Fighting,
    Wounds,
    Fudge,
    Pyrates,
    Encounters,
    Npcs,
    Characters,
    Bestiary,
    Dice,
    Odds,
    Help,
    Buttons,
    Watch,
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)


def system_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Tree(app_commands.CommandTree["Chandelier"]):
    async def interaction_check(self, interaction: discord.Interaction["Chandelier"]) -> bool:
        return await self.client.desk.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Chandelier"], error: app_commands.AppCommandError
    ) -> None:
        """Commands look after their own errors, so this one came before any command ran."""
        async with self.client.desk.visit(interaction, private=True):
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal(
                    "That command has changed. Restart Discord to fetch the new one, and try again."
                )
            raise error


class Chandelier(commands.AutoShardedBot):
    def __init__(self, settings: Settings, die: Die | None = None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            # Neither is privileged. Message events, without their content, say when a tracker is deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self.settings = settings
        self.store = Store(settings.database_url)
        # Apart, so that someone's /odds never holds up another channel's reward.
        self._odds, self._duels = Pool(), Pool(workers=1, queue=8)
        service = Service(self.store, die or system_die, self._duels.run)
        self.desk = Desk(self, service, self._odds, settings)
        self._released = False

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.store.database.open()
        for cog in COGS:
            await self.add_cog(cog(self.desk))
        # Commands are the same for every shard, so one process speaks for all.
        if 0 in (self.settings.shard_ids or [0]):
            await self._sync_commands()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        wanted = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(wanted, sort_keys=True).encode()).hexdigest()
        key = f"commands of {self.application_id}"
        if await self.store.recall(key) == digest:
            try:
                held = await self.tree.fetch_commands()
            except trouble.UNDELIVERED as error:
                log.warning("Could not check which commands Discord holds: %s", trouble.describe(error))
                return
            if {command.name for command in held} == {command["name"] for command in wanted}:
                return
        await self.tree.sync()
        with suppress(Unavailable):  # at worst they are registered again next time
            await self.store.remember(key, digest)
        log.info("Registered %d commands with Discord", len(wanted))

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands."""

    async def close(self) -> None:
        if self._released:
            await super().close()
            return
        self._released = True
        try:
            await self.desk.close()
            await self._odds.close()
            await self._duels.close()
            await super().close()
        finally:
            await self.store.database.close()
