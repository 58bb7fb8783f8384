"""T3: a character is in one encounter at a time, and takes its wounds home."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from bot.rules.state import Combatant, Encounter
from bot.service.documents import Character, Damaged, DamagedPlayer, read_table

if TYPE_CHECKING:
    from bot.service.sitting import Sitting


def players_in(encounter: Encounter[Combatant, Any] | None) -> list[Combatant]:
    return [one for one in encounter.combatants if one.owner is not None] if encounter else []


def seat_of(
    encounter: Encounter[Combatant, Any] | None, owner: int, character: Character
) -> Combatant | None:
    return next(
        (one for one in players_in(encounter) if (one.owner, one.character) == (owner, character.id)), None
    )


async def character_of(sitting: Sitting, combatant: Combatant) -> Character | None:
    return (await sitting.player(combatant.owner)).get(combatant.character) if combatant.owner else None


async def all_characters(sitting: Sitting) -> list[tuple[int, Character]]:
    """Each on this server, with its owner. One player's damaged document must not get in others' way."""
    found: list[tuple[int, Character]] = []
    for user in await sitting.store.players.users(sitting.caller.guild):
        with suppress(DamagedPlayer):
            found += [(user, character) for character in (await sitting.player(user)).characters]
    return found


async def as_it_stands(sitting: Sitting, owner: int, character: Character) -> Combatant:
    """The character now, whether at rest or in any channel's fight."""
    if character.seat is None:
        return character.at_rest()
    try:
        table = read_table((await sitting.store.channels.present(character.seat)).state)
    except Damaged:
        return character.at_rest()
    return seat_of(table.encounter, owner, character) or character.at_rest()


async def reconcile(sitting: Sitting) -> None:
    """Send home those who have left the encounter, and keep up with any new names."""
    now = {(one.owner, one.character): one for one in players_in(sitting.table.encounter)}
    for before, name in sitting.seated:
        after = now.get((before.owner, before.character))
        if (after is None or after.name != name) and (character := await character_of(sitting, before)):
            if after is None:
                character.keep(before)
                character.seat = None
            else:
                character.name = after.name
