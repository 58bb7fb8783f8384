"""Fixes offered as buttons: kept for a day, good for one press, and only while they still mean the same."""

from dataclasses import replace

import msgspec
from msgspec import Raw, Struct

from bot.service.action import Action, Fix, Stale
from bot.service.caller import Caller
from bot.service.casting import Leave
from bot.service.documents import any_of, encode, family
from bot.service.outcome import Outcome
from bot.service.seats import as_it_stands
from bot.service.service import Service
from bot.service.sitting import Sitting
from bot.storage.notes import Note

DAY = 24 * 3600
_GONE = "That offer has been used, or has expired. Give the command again."


class _Offer(Struct):
    actions: list[Raw]
    leaving: int | None = None


class _Redeem(Action):
    note: int
    fight: int | None
    version: int

    async def run(self, sitting: Sitting) -> None:
        store, caller = sitting.store, sitting.caller
        if await store.notes.get(self.note) is None:
            raise Stale(_GONE)
        # What other people do in the same fight leaves an offer standing.
        since = await store.channels.lines(
            caller.channel, versions=range(self.version + 1, sitting.stored.version + 1)
        )
        if sitting.encounter_id != self.fight or any(line.user_id == caller.user for line in since):
            raise Stale("Things have moved on since that was offered. Give the command again.")
        sitting.changes.append(store.notes.use_up(self.note))


async def make(
    service: Service, caller: Caller, note: int, refused: tuple[Action, ...], fixes: tuple[Fix, ...]
) -> None:
    sitting = await service.look(caller)
    redeem = _Redeem(note, sitting.encounter_id, sitting.stored.version)
    again = [action for action in refused if not isinstance(action, _Redeem)]
    offers = []
    for fix in fixes:
        actions = [redeem, fix.first, *([fix.instead] if fix.instead else again)]
        offers.append(_Offer([Raw(encode(action)) for action in actions if action], fix.leaving))
    await service.store.notes.keep(Note(note, caller.guild, caller.user, caller.now + DAY, encode(offers)))


async def accept(
    service: Service, caller: Caller, note_id: int, index: int
) -> tuple[Outcome | None, list[Action]]:
    """Does any part that belongs in another channel, and returns it with the actions left to do here."""
    note = await service.store.notes.get(note_id)
    if note is None or note.user_id != caller.user:
        raise Stale(_GONE)
    try:
        offer = msgspec.json.decode(note.state, type=list[_Offer])[index]
        actions = [msgspec.json.decode(raw, type=any_of(family(Action))) for raw in offer.actions]
    except (ValueError, IndexError):
        raise Stale(_GONE) from None
    left = None if offer.leaving is None else await _leave_for(service, caller, offer.leaving, actions)
    return left, actions


async def _leave_for(service: Service, caller: Caller, leaving: int, actions: list[Action]) -> Outcome | None:
    """The two channels commit apart, so the actions are rehearsed first: a refusal must change nothing."""
    rehearsal = await Sitting.open(service.store, lambda sides: 1, caller)
    character = (await rehearsal.player(caller.user)).get(leaving)
    if character is None or character.seat is None or character.seat == caller.channel:
        return None
    there = replace(caller, channel=character.seat, parent=None)
    combatant = await as_it_stands(rehearsal, caller.user, character)
    combatant.leave()
    character.keep(combatant)
    character.seat = None
    for action in actions:
        await action.run(rehearsal)
    return await service.perform(there, Leave(character=leaving))
