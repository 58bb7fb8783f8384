"""The pinned tracker: posting it, keeping it current, and retiring it."""

import logging
from contextlib import suppress

import discord
from msgspec import Struct

from bot.cards.card import SLATE, Card
from bot.chat import messages, trouble

log = logging.getLogger(__name__)


class Tracker(Struct, omit_defaults=True):
    encounter: int
    message: int
    pinned: bool = False
    unpinnable: bool = False
    """Discord has refused the pin, and asking again and again would count against the bot."""


async def show(
    channel: discord.PartialMessageable, tracker: Tracker | None, encounter: int, card: Card
) -> Tracker:
    """Edit the tracker, or post a new one where that cannot be done."""
    if tracker and await _edit(channel, tracker, card):
        return tracker
    fresh = Tracker(encounter, (await channel.send(**messages.new(card))).id)
    if tracker:
        await remove(channel, tracker)
    return fresh


async def _edit(channel: discord.PartialMessageable, tracker: Tracker, card: Card) -> bool:
    try:
        await channel.get_partial_message(tracker.message).edit(**messages.edit(card))
    except discord.HTTPException as error:
        if error.code not in (trouble.MESSAGE_GONE, trouble.EDIT_QUOTA, trouble.THREAD_ARCHIVED):
            raise
        return False
    return True


async def pin(channel: discord.PartialMessageable, tracker: Tracker) -> None:
    if tracker.pinned or tracker.unpinnable:
        return
    try:
        await channel.get_partial_message(tracker.message).pin()
        tracker.pinned = True
    except discord.HTTPException as error:
        tracker.unpinnable = error.status < 500
        log.info("The tracker in channel %s stays unpinned: %s", channel.id, trouble.describe(error))


async def retire(channel: discord.PartialMessageable, tracker: Tracker, summary: Card | None) -> None:
    """Leave the fight's summary in its place. A fight whose start was undone leaves nothing."""
    if summary is None:
        await remove(channel, tracker)
        return
    summary.colour = SLATE
    if not await _edit(channel, tracker, summary):
        await channel.send(**messages.new(summary))
        await remove(channel, tracker)
    elif tracker.pinned:
        with suppress(discord.HTTPException):
            await channel.get_partial_message(tracker.message).unpin()


async def remove(channel: discord.PartialMessageable, tracker: Tracker) -> None:
    with suppress(discord.HTTPException):
        await channel.get_partial_message(tracker.message).delete()
