"""The front desk: lets interactions in, and sees outcomes out."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import discord
from cachetools import LRUCache

from bot.cards.card import Card, Menu, pages
from bot.cards.passage import View
from bot.cards.reply import outcome_cards
from bot.cards.story import story
from bot.chat import messages, trouble
from bot.chat.flood import Flood
from bot.chat.upkeep import Post, Upkeep
from bot.chat.visit import Visit, refusal_card
from bot.odds.pool import Pool
from bot.rules.events import Ended, Started
from bot.service.action import Action, Stale
from bot.service.outcome import Outcome
from bot.service.service import Service
from bot.settings import Settings

log = logging.getLogger(__name__)

Press = Callable[..., Awaitable[None]]
"""Called with the visit and the parts of the button's id."""


class Desk:
    def __init__(self, client: discord.Client, service: Service, pool: Pool, settings: Settings) -> None:
        self.client, self.service, self.pool = client, service, pool
        self.upkeep = Upkeep(client, service, settings.share)
        self.presses: dict[str, Press] = {}
        self.observers: list[Callable[[str, float], None]] = []
        """Each is told how every visit ended, and how many seconds it took."""
        self._flood = Flood(settings.flood_limit)
        self._seen: LRUCache[int, bool] = LRUCache(10_000)
        self._visits: set[Visit] = set()
        self._emptied: asyncio.Event | None = None

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Turns away a second delivery, a flood, and latecomers during a shutdown."""
        if interaction.type is discord.InteractionType.autocomplete:
            return self._emptied is None
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = True
        excuse = (
            "I am restarting. Try again in a moment."
            if self._emptied
            else self._flood.check(interaction.user.id)
        )
        if excuse:
            with suppress(*trouble.UNDELIVERED):
                await interaction.response.send_message(ephemeral=True, **messages.new(refusal_card(excuse)))
        return not excuse

    def visit(self, interaction: discord.Interaction, *, private: bool = False) -> Visit:
        """`private` is how the answer is expected to go, in case it has to be deferred."""
        return Visit(self, interaction, private=private)

    def arrive(self, visit: Visit) -> None:
        self._visits.add(visit)

    def depart(self, visit: Visit) -> None:
        self._visits.discard(visit)
        for observe in self.observers:
            observe(visit.result, time.perf_counter() - visit.began)
        if self._emptied and not self._visits:
            self._emptied.set()

    async def close(self, seconds: float = 8) -> None:
        """Finish the commands under way."""
        self._emptied = asyncio.Event()
        if self._visits:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), seconds)
        await self.upkeep.close()

    async def act(self, interaction: discord.Interaction, action: Action, *, private: bool = False) -> None:
        """The whole of an ordinary command."""
        async with self.visit(interaction, private=private) as visit:
            await visit.tell(await visit.perform(action))

    async def press(self, interaction: discord.Interaction) -> None:
        if not await self.admit(interaction):
            return
        data: dict[str, Any] = dict(interaction.data or {})
        kind, *parts = str(next(iter(data.get("values", ())), data["custom_id"])).split(":")
        async with self.visit(interaction) as visit:
            if kind not in self.presses:
                raise Stale("That button no longer does anything. /encounter show posts fresh ones.")
            await self.presses[kind](visit, *parts)

    async def announce(self, outcome: Outcome) -> None:
        """Tell a channel of something that no interaction there brought about."""
        caller, posted = outcome.caller, []
        known = self.client.get_channel(caller.channel)
        permissions = None
        if isinstance(known, discord.abc.GuildChannel | discord.Thread) and known.guild.me:
            with suppress(discord.ClientException):
                permissions = known.permissions_for(known.guild.me)
        in_thread = isinstance(known, discord.Thread)
        channel = self.client.get_partial_messageable(caller.channel, guild_id=caller.guild)
        try:
            if outcome.events and trouble.can_post(permissions, in_thread=in_thread):
                for card in outcome_cards(outcome):
                    posted.append(((await channel.send(**messages.new(card))).id, card))
        except trouble.UNDELIVERED as error:
            log.warning("Could not post in channel %s: %s", caller.channel, trouble.describe(error))
        self.follow_up(outcome, posted, permissions, in_thread=in_thread)

    def follow_up(
        self,
        outcome: Outcome,
        posted: Sequence[tuple[int | None, Card]],
        permissions: discord.Permissions | None,
        spent: int | None = None,
        *,
        in_thread: bool = False,
    ) -> None:
        if not (outcome.versions or outcome.play):
            return
        caller = outcome.caller
        chore = self.upkeep.chore(caller.guild, caller.channel)
        chore.permissions, chore.in_thread = permissions, in_thread or caller.parent is not None
        for message, card in posted:
            if message and card.prompt:
                last = card.rows[-1]
                details = None if isinstance(last, Menu) or last[0].label != "Details" else last[0].id
                chore.posted[message] = Post(card.prompt, details)
        if spent:
            chore.spent.add(spent)
        ending = next((n for n, event in enumerate(outcome.events) if isinstance(event, Ended)), None)
        if ending is not None and outcome.table.ended:
            lines = story(
                (event for event in outcome.events[ending:] if not isinstance(event, Started)), View()
            )
            chore.summaries[outcome.table.ended.id] = Card(
                pages([*lines, "", "`/encounter log` has all of it."])[0]
            )
