"""A fight's buttons. Each press is checked afresh against the fight, the combatant and the presser."""

import discord
from discord.ext import commands

from bot.cards.card import paged
from bot.cards.pickers import picker
from bot.cards.reply import details_cards
from bot.cards.tracker import full_state
from bot.chat.desk import Desk
from bot.chat.visit import Visit
from bot.cogs.base import Form
from bot.service import history, offers
from bot.service.action import Action
from bot.service.authority import require_gm
from bot.service.encounters import AddPlayer
from bot.service.fighting import MakeMove
from bot.service.picking import who_picks
from bot.service.turns import Answer, Next, RollInitiative, Target
from bot.service.undo import Undo


class Buttons(Form):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.presses |= {
            "answer": _answer,
            "pick": _pick,
            "move": _move,
            "engage": _engage,
            "pass": _pass,
            "join": _join,
            "initiative": _initiative,
            "undo": _undo,
            "npcs": _play_npcs,
            "details": _details,
            "secrets": _secrets,
            "fix": _fix,
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.desk.press(interaction)


def _optional(part: str) -> int | None:
    return int(part) if part else None


async def _do(visit: Visit, action: Action, *, answered: bool = False) -> None:
    await visit.tell(await visit.perform(action), answered=answered)


async def _answer(visit: Visit, prompt: str, key: str) -> None:
    outcome = await visit.perform(Answer(int(prompt), key))
    others_to_answer = outcome.play and any(one.id == int(prompt) for one in outcome.play.encounter.prompts)
    await visit.tell(outcome, answered=not others_to_answer)


async def _pick(visit: Visit, kind: str, actor: str, key: str) -> None:
    sitting = await visit.look()
    chosen, others = await who_picks(sitting, _optional(actor), needs_turn=kind != "engage")
    card = picker(sitting.play, kind, chosen, key, others)
    pressed = visit.interaction.message
    await (visit.responder.replace(card) if pressed and pressed.flags.ephemeral else visit.send(card))


async def _move(visit: Visit, actor: str, this_round: str, key: str, target: str) -> None:
    await _do(visit, MakeMove(int(actor), int(this_round), key, _optional(target)), answered=True)


async def _engage(visit: Visit, actor: str, target: str) -> None:
    await _do(visit, Target(_optional(target), int(actor)), answered=True)


async def _pass(visit: Visit, actor: str, this_round: str, turn: str) -> None:
    # The tracker's button names nobody, and stays.
    await _do(visit, Next(_optional(actor), seen=(int(this_round), int(turn))), answered=bool(actor))


async def _join(visit: Visit) -> None:
    await _do(visit, AddPlayer(visit.caller.user))


async def _initiative(visit: Visit) -> None:
    await _do(visit, RollInitiative(opens=False))


async def _undo(visit: Visit, step: str) -> None:
    await _do(visit, Undo(int(step)))


async def _play_npcs(visit: Visit, this_round: str) -> None:
    await visit.tell(await visit.desk.service.play_npcs(visit.caller, int(this_round)))


async def _details(visit: Visit, first: str, stop: str) -> None:
    sitting = await visit.look()
    events = await history.details(sitting, range(int(first), int(stop)))
    await visit.send(*details_cards(events, sitting.play if sitting.table.encounter else None))


async def _secrets(visit: Visit) -> None:
    sitting = await visit.look()
    play = sitting.play
    require_gm(sitting, "see the details")
    await visit.send(*paged(full_state(play), private=True))


async def _fix(visit: Visit, note: str, index: str) -> None:
    elsewhere, actions = await offers.accept(visit.desk.service, visit.caller, int(note), int(index))
    try:
        await visit.tell(await visit.perform(*actions), answered=True)
    finally:
        if elsewhere:
            await visit.desk.announce(elsewhere)
