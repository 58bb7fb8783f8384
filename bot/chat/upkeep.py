"""What is done to a channel after the reply: the tracker, and taking away buttons that are spent.

It runs apart from commands, so it can neither slow nor fail one, and always works from the latest state.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field

import discord
import msgspec
from cachetools import LRUCache, TTLCache
from msgspec import Struct

from bot.cards.card import Button, Card, Row
from bot.cards.tracker import tracker_card
from bot.chat import messages, tracker, trouble
from bot.chat.tracker import Tracker
from bot.service.caller import NOBODY, Caller
from bot.service.documents import Damaged, encode
from bot.service.service import Service
from bot.storage.failures import Unavailable

log = logging.getLogger(__name__)

EDITS_A_SECOND = 20
"""Over all channels and all processes. Discord allows a bot 50 requests a second."""
REFUSALS, REFUSAL_SECONDS = 3, 600
"""A channel that refuses this many times running is left alone this long: refusals get a bot banned."""


class Post(Struct, array_like=True):
    prompt: int
    details: str | None = None


class Board(Struct, omit_defaults=True):
    tracker: Tracker | None = None
    posts: dict[int, Post] = {}
    """Messages with a prompt's buttons."""


@dataclass(slots=True)
class Chore:
    """Everything that has happened in a channel since its last upkeep."""

    guild: int
    permissions: discord.Permissions | None = None
    in_thread: bool = False
    posted: dict[int, Post] = field(default_factory=dict)
    spent: set[int] = field(default_factory=set)
    """Messages that need no more care."""
    summaries: dict[int, Card] = field(default_factory=dict)


class Upkeep:
    first_delay = 0.2
    burst_delay = 1.0

    def __init__(self, client: discord.Client, service: Service, share: float) -> None:
        """`share` is this process's part of the shards."""
        self._client, self._service = client, service
        self.edits_a_second = EDITS_A_SECOND * share
        self._chores: dict[int, Chore] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._boards: LRUCache[int, Board] = LRUCache(10_000)
        self._refusals: TTLCache[tuple[int, discord.Permissions | None], int] = TTLCache(
            10_000, REFUSAL_SECONDS
        )
        self._closing = False
        self._resting: set[int] = set()

    def chore(self, guild: int, channel: int) -> Chore:
        """Ask for upkeep soon. The caller adds what it knows."""
        if channel not in self._tasks and not self._closing:
            self._tasks[channel] = asyncio.create_task(self._run(channel))
        if channel not in self._chores:
            self._chores[channel] = Chore(guild)
        return self._chores[channel]

    async def deleted(self, guild: int, channel: int, message_ids: set[int]) -> None:
        board = await self._board(channel)
        if board.tracker and board.tracker.message in message_ids:
            self.chore(guild, channel).spent.add(board.tracker.message)

    async def close(self, seconds: float = 3) -> None:
        """Stop waiting, and spend a moment on what is left."""
        self._closing = True
        for channel in self._resting:
            self._tasks[channel].cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*self._tasks.values(), return_exceptions=True)
                await asyncio.gather(*map(self._attend, list(self._chores)))

    async def _run(self, channel: int) -> None:
        delay = self.first_delay
        try:
            while channel in self._chores and not self._closing:
                self._resting.add(channel)
                # The more channels are busy, the more changes each edit gathers.
                await asyncio.sleep(max(delay, (len(self._tasks) - 1) / self.edits_a_second))
                self._resting.remove(channel)
                await self._attend(channel)
                delay = self.burst_delay
        finally:
            self._resting.discard(channel)
            del self._tasks[channel]

    async def _attend(self, channel: int) -> None:
        chore = self._chores.pop(channel)
        try:
            board = await self._board(channel)
            before = encode(board)
            try:
                await self._tend(channel, board, chore)
            finally:
                if (after := encode(board)) != before:
                    await self._service.store.channels.save_board(channel, after)
        except trouble.UNDELIVERED as error:
            if isinstance(error, discord.Forbidden | discord.NotFound):
                key = channel, chore.permissions
                self._refusals[key] = self._refusals.get(key, 0) + 1
            log.warning("Could not update the tracker in channel %s: %s", channel, trouble.describe(error))
        except (Unavailable, Damaged) as error:
            log.warning("Could not update the tracker in channel %s: %s", channel, error)
        except Exception:
            log.exception("The upkeep of channel %s failed", channel)

    async def _board(self, channel: int) -> Board:
        if channel not in self._boards:
            state = await self._service.store.channels.board(channel)
            try:
                board = msgspec.json.decode(state, type=Board)
            except ValueError:
                board = Board()
            return self._boards.setdefault(channel, board)
        return self._boards[channel]

    async def _tend(self, channel_id: int, board: Board, chore: Chore) -> None:
        board.posts = {
            one: post for one, post in (board.posts | chore.posted).items() if one not in chore.spent
        }
        if board.tracker and board.tracker.message in chore.spent:
            board.tracker = None
        sitting = await self._service.look(Caller(chore.guild, channel_id, NOBODY, "", 0))
        encounter, permissions = sitting.table.encounter, chore.permissions
        still_open = {prompt.id for prompt in encounter.prompts} if encounter else set()
        spent = {
            one: board.posts.pop(one)
            for one, post in list(board.posts.items())
            if post.prompt not in still_open
        }
        if self._refusals.get((channel_id, permissions), 0) >= REFUSALS:
            return
        channel = self._client.get_partial_messageable(channel_id, guild_id=chore.guild)
        if permissions is None or permissions.view_channel:
            await _take_buttons(channel, spent)
        if not trouble.can_post(permissions, in_thread=chore.in_thread):
            return
        if board.tracker and board.tracker.encounter != (encounter.id if encounter else None):
            await tracker.retire(channel, board.tracker, chore.summaries.get(board.tracker.encounter))
            board.tracker = None
        if encounter:
            card = tracker_card(sitting.table, sitting.play)
            board.tracker = await tracker.show(channel, board.tracker, encounter.id, card)
            if permissions is None or permissions.pin_messages:
                await tracker.pin(channel, board.tracker)
        self._refusals.pop((channel_id, permissions), None)


async def _take_buttons(channel: discord.PartialMessageable, posts: dict[int, Post]) -> None:
    for message, post in posts.items():
        rows: list[Row] = [[Button(post.details, "Details")]] if post.details else []
        # If this fails, the first press explains itself and takes them away.
        with suppress(discord.HTTPException):
            await channel.get_partial_message(message).edit(view=messages.Components(rows))
