"""What an undo does to players' characters, whose lives go on outside the fight."""

from copy import deepcopy

from bot.refusal import Refusal
from bot.rules import roster
from bot.rules.state import Combatant
from bot.service import seats
from bot.service.casting import namesake
from bot.service.documents import Character, Likeness, Step
from bot.service.sitting import Sitting


async def restore_characters(sitting: Sitting, step: Step) -> None:
    """The sitting's table is already the one from before the step."""
    here = {(one.owner, one.character) for one, _ in sitting.seated}
    for combatant in seats.players_in(sitting.table.encounter):
        player = await sitting.player(combatant.owner or 0)
        character = player.get(combatant.character)
        if character is None:
            roster.leave(sitting.play, combatant)
        elif (combatant.owner, combatant.character) not in here:
            _seat_again(sitting, character, combatant)
        elif (holder := namesake(player, combatant.name, character.rules)) and holder is not character:
            combatant.name = character.name  # the old name has been given to another since
    for likeness in step.likenesses:
        await _restore(sitting, likeness)
    brought_in = {(likeness.owner, likeness.character) for likeness in step.likenesses}
    sitting.seated = [pair for pair in sitting.seated if (pair[0].owner, pair[0].character) not in brought_in]


def _seat_again(sitting: Sitting, character: Character, combatant: Combatant) -> None:
    if character.seat is not None:
        raise Refusal(
            f"That would put {character.name} in two fights at once. "
            "They must /encounter leave the other one first."
        )
    character.seat = sitting.caller.channel
    as_they_left = deepcopy(combatant)
    as_they_left.leave()
    if _catch_up(combatant, as_they_left, character.at_rest()) or character.name != combatant.name:
        sitting.table.floor = sitting.table.depth  # the states before this one know nothing of it
    if not sitting.play.encounter.named(character.name):
        combatant.name = character.name


async def _restore(sitting: Sitting, likeness: Likeness) -> None:
    character = (await sitting.player(likeness.owner)).get(likeness.character)
    if character is None or character.seat not in (None, sitting.caller.channel):
        return
    restored = character.read(likeness.state)
    if bytes(likeness.after) != b"null":
        _catch_up(restored, character.read(likeness.after), character.at_rest())
    restored.name, character.seat = character.name, None
    character.keep(restored)


def _catch_up(restored: Combatant, then: Combatant, now: Combatant) -> bool:
    """Keep what changed between then and now: it is no part of what is being undone. Says if anything did."""
    edited = then.sheet != now.sheet
    if edited:
        restored.refit(now.sheet)
        then.refit(now.sheet)
    hurt = (then.facts(), then.down) != (now.facts(), now.down)
    if hurt:
        restored.take_wounds_of(now)
    return edited or hurt
