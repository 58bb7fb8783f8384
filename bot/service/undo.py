"""T10: going back to the state before the last step. History is never replayed."""

from contextlib import suppress

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import Undone
from bot.service.action import Action
from bot.service.documents import AnyTable, Damaged, Step, Table, encode, read_table, slot_for
from bot.service.reseating import restore_characters
from bot.service.sitting import Sitting


class Undo(Action):
    called = "undo"
    seen: int | None = None
    """The step that a button showed."""

    async def run(self, sitting: Sitting) -> None:
        table, step = sitting.table, sitting.table.step
        if step is None or table.depth <= table.floor:
            raise Refusal(
                f"There is nothing left to undo here. Undo goes back at most {limits.UNDO} actions, and "
                "never so far as to lose what has happened to a character outside this fight. "
                "/set changes numbers."
            )
        if self.seen not in (None, step.version):
            raise Refusal("Something has happened since you looked. Check what, then press Undo again.")
        _require_allowed(sitting, step)
        past = await _state_before(sitting)
        past.next_id, past.floor = table.next_id, table.floor
        past.house, past.clocks = (table.house, table.clocks) if step.house is None else (step.house, {})
        sitting.table, sitting.is_a_step = past, False
        sitting.events.append(Undone(step.version, step.command, step.user))
        await restore_characters(sitting, step)
        if past.encounter:
            # A prompt that the step left alone keeps its buttons. Any other's old ones stay dead.
            still_open = table.encounter.prompts if table.encounter else []
            ids = {encode(replace(prompt, id=0)): prompt.id for prompt in still_open}
            for prompt in past.encounter.prompts:
                prompt.id = ids.get(encode(replace(prompt, id=0))) or past.new_id()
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


def _tell_what_changed(sitting: Sitting, undone: AnyTable) -> None:
    before = {one.id: one.status() for one in undone.encounter.combatants} if undone.encounter else {}
    statuses = (one.status() for one in sitting.play.encounter.order())
    sitting.play.tell(*(status for status in statuses if status != before.get(status.who.id)))
