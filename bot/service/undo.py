"""T10: going back to the state before the last step. History is never replayed."""

from contextlib import suppress

from bot.refusal import Refusal
from bot.rules import limits, roster
from bot.rules.events import Undone
from bot.rules.state import Combatant
from bot.service import seats
from bot.service.action import Action
from bot.service.documents import AnyTable, Damaged, Step, Table, read_table, slot_for
from bot.service.sitting import Sitting


class Undo(Action):
    called = "undo"
    seen: int | None = None
    """The step that a button showed."""

    async def run(self, sitting: Sitting) -> None:
        table, step = sitting.table, sitting.table.step
        if step is None or table.depth <= table.floor:
            raise Refusal(
                f"There is nothing left to undo here. Undo goes back at most {limits.UNDO} actions."
            )
        if self.seen not in (None, step.version):
            raise Refusal("Something has happened since you looked. Check what, then press Undo again.")
        _require_allowed(sitting, step)
        past = await _state_before(sitting)
        past.next_id, past.floor, past.clocks = table.next_id, table.floor, {}
        past.house = table.house if step.house is None else step.house
        sitting.table, sitting.is_a_step = past, False
        sitting.events.append(Undone(step.version, step.command, step.user))
        await _restore_characters(sitting, step)
        if past.encounter:
            # New ids, so that buttons from before the undo stay dead.
            for prompt in past.encounter.prompts:
                prompt.id = past.new_id()
            sitting.known_waits = set()
            _tell_what_changed(sitting, table)


def _require_allowed(sitting: Sitting, step: Step) -> None:
    fight, user = sitting.table.latest, sitting.caller.user
    if fight is None or not fight.gms or user in fight.gms:
        return
    if step.user != user:
        raise Refusal("The latest action was not yours, so only the GM can undo it. Ask them.")
    if step.rolled:
        raise Refusal("That action rolled dice, so only the GM can undo it. Ask them.")


async def _state_before(sitting: Sitting) -> AnyTable:
    depth = sitting.table.depth - 1
    state = await sitting.store.channels.snapshot(sitting.caller.channel, slot_for(depth))
    if not (state or depth):
        # Before its first step a thread had its parent's game (T1).
        parent = sitting.caller.parent
        state = (await sitting.store.channels.present(parent)).state if parent else b""
        with suppress(Damaged):
            return Table(read_table(state).rules)
        return Table()
    try:
        return read_table(state)
    except Damaged:
        raise Refusal(
            "The state before this one is damaged, so I cannot go back. /set changes numbers."
        ) from None


async def _restore_characters(sitting: Sitting, step: Step) -> None:
    here = {(one.owner, one.character) for one, _ in sitting.seated}
    for combatant in seats.players_in(sitting.table.encounter):
        if (combatant.owner, combatant.character) not in here:
            await _seat_again(sitting, combatant)
    for likeness in step.likenesses:
        character = (await sitting.player(likeness.owner)).get(likeness.character)
        if character and character.seat in (None, sitting.caller.channel):
            character.state, character.seat = likeness.state, None
            character.name = character.at_rest().name
    brought_in = {(likeness.owner, likeness.character) for likeness in step.likenesses}
    sitting.seated = [pair for pair in sitting.seated if (pair[0].owner, pair[0].character) not in brought_in]


async def _seat_again(sitting: Sitting, combatant: Combatant) -> None:
    character = await seats.character_of(sitting, combatant)
    if character is None:
        roster.leave(sitting.play, combatant)
        return
    if character.seat is not None:
        raise Refusal(
            f"That would put {character.name} in two fights at once. "
            "They must /encounter leave the other one first."
        )
    character.seat = sitting.caller.channel
    # Edits made since they left are the player's own, not part of what is being undone.
    sheet = character.at_rest().sheet
    if sheet != combatant.sheet:
        combatant.refit(sheet)
    if not sitting.play.encounter.named(character.name):
        combatant.name = character.name


def _tell_what_changed(sitting: Sitting, undone: AnyTable) -> None:
    before = {one.id: one.status() for one in undone.encounter.combatants} if undone.encounter else {}
    statuses = (one.status() for one in sitting.play.encounter.order())
    sitting.play.tell(*(status for status in statuses if status != before.get(status.who.id)))
