"""Answering one interaction: directly when quick, and with an acknowledgement in time when not."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import aiohttp
import discord

from bot.cards.card import Button, Card, Row
from bot.chat import messages
from bot.chat.trouble import ALREADY_ACKNOWLEDGED, UNDELIVERED, describe

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 1.5
"""Seconds before deferring, of the three that Discord allows."""


class Responder:
    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self._interaction, self._private = interaction, private
        self._is_press = interaction.type is discord.InteractionType.component
        self._deferral: asyncio.Task[None] | None = None
        self._thinking = self._heard = False
        self.has_tried = False
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._start_deferring)

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            await self._acknowledge(lambda: self._interaction.response.defer(ephemeral=self._private))
            self._thinking = not self._is_press
        except UNDELIVERED as error:
            log.warning("Could not acknowledge a slow command: %s", describe(error))

    @property
    def _acknowledged(self) -> bool:
        return self._heard or self._interaction.response.is_done()

    async def _acknowledge(self, respond: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. None if an earlier try arrived, and only Discord's answer was lost."""
        try:
            try:
                return await respond()
            except aiohttp.ClientConnectionError:
                # Safe to repeat, since Discord accepts only one.
                return await respond()
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            self._heard = True
            return None

    async def settle(self) -> None:
        """Stop the clock. Everything else here begins with this."""
        self._timer.cancel()
        self.has_tried = True
        if self._deferral:
            await self._deferral

    def release(self) -> None:
        """An interaction and its response refer to each other, so both would wait for the cycle collector."""
        with suppress(AttributeError):
            del self._interaction._cs_response  # type: ignore[attr-defined]

    async def send(self, card: Card) -> int | None:
        """Returns the new message's id."""
        await self.settle()
        interaction = self._interaction
        if not self._acknowledged:
            sent = await self._acknowledge(
                lambda: interaction.response.send_message(ephemeral=card.private, **messages.new(card))
            )
            return sent.message_id if sent else (await interaction.original_response()).id
        if self._thinking:
            self._thinking = False
            if card.private == self._private:
                message = await interaction.edit_original_response(**messages.edit(card))
                if card.ping:
                    await interaction.followup.send(**messages.ping(card))
                return message.id
            # Privacy was fixed when we deferred, so the card has to follow separately.
            await interaction.edit_original_response(
                content="Answered privately." if card.private else "Done."
            )
        return (await interaction.followup.send(ephemeral=card.private, wait=True, **messages.new(card))).id

    async def replace(self, card: Card) -> None:
        """Put a card in place of the message whose button was pressed."""
        await self._edit_pressed(**messages.edit(card))

    async def take_buttons(self) -> None:
        await self._edit_pressed(view=messages.Components(lasting_rows(self._interaction.message)))

    async def _edit_pressed(self, **changes: Any) -> None:
        await self.settle()
        if self._acknowledged:
            await self._interaction.edit_original_response(**changes)
        else:
            await self._acknowledge(lambda: self._interaction.response.edit_message(**changes))


def lasting_rows(message: discord.Message | None) -> list[Row]:
    """Details stays when a card's other buttons go."""
    rows = (row for row in message.components if isinstance(row, discord.ActionRow)) if message else ()
    ids = (child.custom_id or "" for row in rows for child in row.children)
    return [[Button(one, "Details")] for one in ids if one.startswith("details:")]
