"""Fixes offered as buttons: kept for a day, good for one press."""

from dataclasses import replace

import msgspec
from msgspec import Raw, Struct

from bot.service.action import Action, Fix, Stale
from bot.service.caller import Caller
from bot.service.documents import any_of, encode, family
from bot.service.outcome import Outcome
from bot.service.service import Service
from bot.service.sitting import Sitting
from bot.storage.notes import Note

DAY = 24 * 3600
_GONE = "That offer has been used, or has expired. Give the command again."


class _Offer(Struct):
    actions: list[Raw]
    first: Raw = Raw(b"null")
    elsewhere: int | None = None


class _UseUp(Action):
    note: int

    async def run(self, sitting: Sitting) -> None:
        if await sitting.store.notes.get(self.note) is None:
            raise Stale(_GONE)
        sitting.changes.append(sitting.store.notes.use_up(self.note))


async def make(
    service: Service, caller: Caller, note: int, refused: tuple[Action, ...], fixes: tuple[Fix, ...]
) -> None:
    offers = []
    for fix in fixes:
        actions = [fix.instead] if fix.instead else list(refused)
        if fix.first and not fix.elsewhere:
            actions.insert(0, fix.first)
        first = Raw(encode(fix.first if fix.elsewhere else None))
        offers.append(_Offer([Raw(encode(action)) for action in actions], first, fix.elsewhere))
    await service.store.notes.keep(Note(note, caller.guild, caller.user, caller.now + DAY, encode(offers)))


async def accept(
    service: Service, caller: Caller, note_id: int, index: int
) -> tuple[Outcome | None, list[Action]]:
    """Does any part that belongs in another channel, and returns it with the actions left to do here."""
    note = await service.store.notes.get(note_id)
    if note is None or note.user_id != caller.user:
        raise Stale(_GONE)
    kind = any_of(family(Action))
    try:
        offer = msgspec.json.decode(note.state, type=list[_Offer])[index]
        first = msgspec.json.decode(offer.first, type=kind | None)
        actions = [msgspec.json.decode(raw, type=kind) for raw in offer.actions]
    except (ValueError, IndexError):
        raise Stale(_GONE) from None
    actions = [action for action in actions if not isinstance(action, _UseUp)]
    if offer.elsewhere is None:
        return None, [_UseUp(note_id), *actions]
    there = replace(caller, channel=offer.elsewhere, parent=None)
    return await service.perform(there, _UseUp(note_id), first), actions
