"""One interaction from start to finish, whatever goes wrong."""

from __future__ import annotations

import logging
import secrets
import time
from collections.abc import Iterable
from types import TracebackType
from typing import TYPE_CHECKING

import discord

from bot.cards.card import CRIMSON, PAGE, Button, Card, Style, button_id, clip, in_rows
from bot.cards.reply import details_cards, outcome_cards, typed_a_secret
from bot.chat import messages, trouble
from bot.chat.callers import caller_of
from bot.chat.responder import Responder
from bot.markup import escape
from bot.refusal import Refusal
from bot.service import offers
from bot.service.action import Action, Fixable, Stale
from bot.service.documents import Damaged, DamagedPlayer
from bot.service.outcome import Outcome
from bot.service.sitting import Sitting
from bot.storage.failures import InDoubt, Unavailable

if TYPE_CHECKING:
    from bot.chat.desk import Desk

log = logging.getLogger(__name__)

UNAVAILABLE = (
    "I cannot reach my database just now, so nothing was changed. Try again in a moment. "
    "If it lasts, tell whoever hosts the bot: its disk may be full."
)
IN_DOUBT = (
    "I lost my database just as I was saving that, so I cannot tell whether it counted. "
    "Check with /encounter show or /character show before you repeat it."
)
SAVED_UNTOLD = "That was saved, but then I lost my database. /encounter show gives the state of the fight."


def refusal_card(message: str) -> Card:
    return Card(clip(escape(message), PAGE), private=True, colour=CRIMSON)


class Visit:
    """`async with desk.visit(interaction) as visit:` turns whatever the body raises into a private reply."""

    def __init__(self, desk: Desk, interaction: discord.Interaction, *, private: bool) -> None:
        self.desk, self.interaction = desk, interaction
        self.caller = caller_of(interaction)
        self.responder = Responder(interaction, private=private)
        self.began = time.perf_counter()
        self.result = "ok"
        self._attempted: tuple[Action, ...] = ()
        self._committed = False

    async def __aenter__(self) -> Visit:
        self.desk.arrive(self)
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> bool:
        try:
            if isinstance(error, Exception):
                await self._explain(error)
            await self.responder.settle()
        except trouble.UNDELIVERED as undelivered:
            self.result = "undelivered"
            log.warning("Could not deliver a reply: %s", trouble.describe(undelivered))
        finally:
            self.responder.release()
            self.desk.depart(self)
        return isinstance(error, Exception)

    async def look(self) -> Sitting:
        return await self.desk.service.look(self.caller)

    async def perform(self, *actions: Action) -> Outcome:
        self._attempted = actions
        outcome = await self.desk.service.perform(self.caller, *actions)
        self._committed = True
        return outcome

    async def send(self, *cards: Card) -> None:
        for card in cards:
            await self.responder.send(card)

    async def tell(self, outcome: Outcome, *, answered: bool = False) -> None:
        """Say what a command did. `answered` takes the buttons off the message that was pressed."""
        if outcome.caller.channel != self.caller.channel:
            try:
                await self.send(*details_cards(outcome.events, None))
            finally:
                await self.desk.announce(outcome)
            return
        await self.post(outcome_cards(outcome), outcome, answered=answered)

    async def post(self, cards: Iterable[Card], outcome: Outcome, *, answered: bool = False) -> None:
        interaction, cards = self.interaction, list(cards)
        posted: list[tuple[int | None, Card]] = []
        spent = None
        try:
            if answered and interaction.message:
                await self.responder.take_buttons()
                spent = interaction.message.id
            elif typed_a_secret(outcome):
                await self.send(*details_cards(outcome.events, None))
            for card in cards:
                posted.append((await self.responder.send(card), card))
        except trouble.UNDELIVERED as error:
            if outcome.versions and trouble.went_astray(error):
                await self._post_in_channel(cards[len(posted) :], posted)
            raise
        finally:
            self.desk.follow_up(outcome, posted, interaction.app_permissions, spent)

    async def _post_in_channel(self, cards: list[Card], posted: list[tuple[int | None, Card]]) -> None:
        """The command counted, and a player who is not told so would give it again."""
        caller = self.caller
        if trouble.can_post(self.interaction.app_permissions, in_thread=caller.parent is not None):
            channel = self.desk.client.get_partial_messageable(caller.channel, guild_id=caller.guild)
            for card in cards:
                if not card.private:
                    posted.append(((await channel.send(**messages.new(card))).id, card))

    async def _explain(self, error: Exception) -> None:
        if isinstance(error, trouble.UNDELIVERED) and (self._committed or self.responder.has_tried):
            raise error
        if isinstance(error, Refusal):
            self.result = "refused"
            card = refusal_card(str(error))
            if isinstance(error, Damaged | DamagedPlayer):
                log.warning("A command in channel %s met a damaged document", self.caller.channel)
            if isinstance(error, Fixable) and error.fixes and self._attempted:
                card.rows = in_rows(await self._offer(error))
            if isinstance(error, Stale) and self.interaction.message:
                await self.responder.take_buttons()
        elif isinstance(error, Unavailable):
            self.result = "unavailable"
            log.warning("The database is unavailable: %s", error)
            excuse = SAVED_UNTOLD if self._committed else UNAVAILABLE
            card = refusal_card(IN_DOUBT if isinstance(error, InDoubt) else excuse)
        else:
            self.result = "error"
            reference = secrets.token_hex(4)
            log.error("Unexpected error %s", reference, exc_info=error)
            advice = "Your command was saved; see" if self._committed else "Before you try again, check"
            card = refusal_card(
                f"Something went wrong on my side (error {reference}). {advice} /encounter show. "
                "Whoever hosts the bot can find that id in its log."
            )
        await self.responder.send(card)

    async def _offer(self, error: Fixable) -> list[Button]:
        note = self.interaction.id
        try:
            await offers.make(self.desk.service, self.caller, note, self._attempted, error.fixes)
        except Unavailable:
            return []
        return [Button(button_id("fix", note, n), fix.label, Style.MAIN) for n, fix in enumerate(error.fixes)]
