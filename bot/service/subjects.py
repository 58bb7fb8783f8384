"""Whom a command is about, where that may be a character who is in no fight."""

from dataclasses import dataclass, replace
from typing import Any

from bot.refusal import Refusal
from bot.rules.game import Game, Manner
from bot.rules.names import fold, match, mentioned, quoted, suggestion
from bot.rules.play import Play
from bot.rules.registry import GAMES
from bot.rules.state import Combatant, UnknownName
from bot.service import casting, seats
from bot.service.action import Ref
from bot.service.authority import is_named_gm
from bot.service.documents import Character, Likeness
from bot.service.sitting import Sitting


@dataclass(slots=True)
class Subject:
    play: Play[Any]
    combatant: Combatant
    character: Character | None = None
    """Set when they are not in this channel's fight."""

    def save(self, sitting: Sitting) -> None:
        """Keep what was done to a character outside the fight."""
        character, combatant = self.character, self.combatant
        if character is None or combatant.owner is None:
            return
        if self.play.rolled and self.play.encounter is sitting.table.encounter:
            sitting.play.rolled = True
        if character.seat is None:
            before = character.state
            character.keep(combatant)
            if character.state != before:
                sitting.likenesses.append(Likeness(combatant.owner, character.id, before, character.state))


async def subject_for(
    sitting: Sitting, ref: Ref | None, command: str | None, *, joins: bool = False, option: str = "target"
) -> Subject:
    """Someone in this fight if possible; otherwise a character on this server whose game has the command."""
    if sitting.table.encounter and (combatant := await _in_the_fight(sitting, ref, option, joins=joins)):
        return Subject(sitting.play, combatant)
    games = [sitting.table.game]
    if not sitting.table.encounter:
        games += [game for game in GAMES.values() if game is not sitting.table.game]
    games = [game for game in games if command is None or command in game.commands]
    owner, character = await _character_for(sitting, ref, games)
    if character is None:
        if command != "check" or owner != sitting.caller.user:
            whose = "You have" if owner == sitting.caller.user else "They have"
            raise Refusal(f"{whose} no {games[0].title} character here yet. /character create makes one.")
        # A newcomer's first check should roll, without leaving a character behind.
        combatant = casting.plain(games[0], sitting.caller.name)
        combatant.owner = owner
        return Subject(sitting.play if sitting.table.encounter else _aside(sitting, games[0]), combatant)
    combatant = await seats.as_it_stands(sitting, owner, character)
    combatant.id, combatant.target = 0, None
    return Subject(_aside(sitting, character.game), combatant, character)


def _aside(sitting: Sitting, game: Game[Any]) -> Play[Any]:
    if sitting.table.encounter:
        return replace(sitting.play, in_fight=False)
    table = sitting.table
    nowhere = game.encounter_type(id=0)
    return Play(game, nowhere, sitting.die, table.new_id, table.house, in_fight=False, events=sitting.events)


async def _in_the_fight(sitting: Sitting, ref: Ref | None, option: str, *, joins: bool) -> Combatant | None:
    encounter = sitting.play.encounter
    if ref is None:
        if encounter.owned_by(sitting.caller.user):
            return await casting.actor_for(sitting, None, Manner.SEATED)
        if is_named_gm(sitting) and encounter.owned_by(None):
            return casting.usual_npc(sitting, option)
        return None
    if joins and isinstance(ref, str) and (user := mentioned(ref)):
        active = (await sitting.player(user)).active(sitting.table.rules)
        if active is None or (active.seat is None and not active.at_rest().down):
            return await casting.target_for(sitting, ref)
    try:
        return casting.find(sitting, ref)
    except UnknownName:
        return None


async def _character_for(
    sitting: Sitting, ref: Ref | None, games: list[Game[Any]]
) -> tuple[int, Character | None]:
    caller = sitting.caller
    if isinstance(ref, int):
        raise Refusal("That fight is over. /encounter start begins another.")
    if ref is None or mentioned(ref):
        owner = mentioned(ref or "") or caller.user
        player = await sitting.player(owner)
        return owner, next(filter(None, (player.active(game.key) for game in games)), None)
    mine = {
        c.name: (caller.user, c) for c in (await sitting.player(caller.user)).characters if c.game in games
    }
    everyone = [pair for pair in await seats.all_characters(sitting) if pair[1].game in games]
    exact = [pair for pair in everyone if fold(pair[1].name) == fold(ref)]
    exact = [pair for pair in exact if pair[0] == caller.user] or exact
    exact.sort(key=lambda pair: games.index(pair[1].game))
    if len({user for user, _ in exact}) > 1:
        raise Refusal(
            f"More than one player has a character called {quoted(ref)}. Mention the player instead."
        )
    # In a fight, the start of a name must not reach someone else's character outside it.
    others = {} if sitting.table.encounter else {pair[1].name: pair for pair in everyone}
    if found := next(iter(exact), None) or match(ref, mine) or match(ref, others):
        return found
    if sitting.table.encounter:
        sitting.play.encounter.find(ref)
    way_out = suggestion(ref, others, "Mention the player, or see /character list.")
    raise Refusal(f"There is no fight here, and no character called {quoted(ref)}. {way_out}")
