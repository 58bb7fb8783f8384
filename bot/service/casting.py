"""Whom a command means: `as`, `target`, and joining on the way (T2, T3)."""

from typing import Any

from bot.refusal import Refusal
from bot.rules import limits, roster
from bot.rules.game import Game, Manner
from bot.rules.names import fold, listed, match, mentioned, one_line
from bot.rules.state import Combatant, UnknownName
from bot.service.action import Action, Fix, Fixable, Ref
from bot.service.authority import is_named_gm, require_control
from bot.service.documents import Character, Likeness, Player
from bot.service.sitting import Sitting


class Leave(Action):
    called = "encounter leave"
    actor: str | None = None
    character: int | None = None

    async def run(self, sitting: Sitting) -> None:
        mine = sitting.play.encounter.owned_by(sitting.caller.user)
        if self.actor:
            leaver = await actor_for(sitting, self.actor, Manner.SEATED)
        else:
            leaver = await _preferred(
                sitting, [one for one in mine if self.character in (None, one.character)]
            )
        roster.leave(sitting.play, leaver)


async def _preferred(sitting: Sitting, mine: list[Combatant]) -> Combatant:
    """Of the caller's own, the one most recently chosen."""
    if not mine:
        raise Refusal("You have no character in this fight. Join it with /initiative or the Join button.")
    ranks = [one.id for one in (await sitting.player(sitting.caller.user)).characters]
    return max(mine, key=lambda one: ranks.index(one.character) if one.character in ranks else -1)


def namesake(player: Player, name: str, rules: str) -> Character | None:
    """Within one game, since a plain character may share its name with one of another."""
    wanted = fold(name)
    return next((one for one in player.characters if (one.rules, fold(one.name)) == (rules, wanted)), None)


def find(sitting: Sitting, ref: Ref) -> Combatant:
    encounter = sitting.play.encounter
    return encounter[ref] if isinstance(ref, int) else encounter.find(ref)


async def target_for(sitting: Sitting, ref: Ref) -> Combatant:
    """A player who is mentioned joins."""
    if isinstance(ref, str) and (user := mentioned(ref)) and not sitting.play.encounter.named(ref):
        theirs = sitting.play.encounter.owned_by(user)
        active = (await sitting.player(user)).active(sitting.table.rules)
        seated = next((one for one in theirs if active and one.character == active.id), None)
        return seated or (theirs[0] if theirs else await bring_in(sitting, user))
    return find(sitting, ref)


async def actor_for(sitting: Sitting, ref: Ref | None, manner: Manner) -> Combatant:
    joins = manner in (Manner.ATTACK, Manner.JOINING)
    if ref is None:
        return await _usual_actor(sitting, manner, joins=joins)
    user = sitting.caller.user
    # Their own character's whole name beats the start of an NPC's.
    own = None
    if joins and isinstance(ref, str):
        own = namesake(await sitting.player(user), ref, sitting.table.rules)
    if own and not sitting.play.encounter.named(own.name):
        return await bring_in(sitting, user, own)
    try:
        actor = find(sitting, ref)
    except UnknownName as unknown:
        playable = {
            c.name: c for c in (await sitting.player(user)).characters if c.rules == sitting.table.rules
        }
        if joins and (own := match(unknown.name, playable)):
            return await bring_in(sitting, user, own)
        raise Refusal(str(unknown)) from None
    require_control(sitting, actor)
    return actor


async def _usual_actor(sitting: Sitting, manner: Manner, *, joins: bool) -> Combatant:
    encounter, user = sitting.play.encounter, sitting.caller.user
    mine = encounter.owned_by(user)
    if manner in (Manner.ANSWER, Manner.DECLARE):
        asked = [one for prompt in encounter.prompts for one in prompt.waiting if one in prompt.defenders]
        if answerer := who_answers(sitting, encounter.in_order(asked), for_others=False):
            return answerer
    if not mine and is_named_gm(sitting):
        if manner is Manner.ANSWER and len(waiting := encounter.waiting()) == 1:
            return waiting[0]
        return usual_npc(sitting, "as")
    if joins:
        active = (await sitting.player(user)).active(sitting.table.rules)
        if not mine or (active and active.seat is None and not is_named_gm(sitting)):
            return await bring_in(sitting, user)
    return mine[0] if len(mine) == 1 else await _preferred(sitting, mine)


def usual_npc(sitting: Sitting, option: str) -> Combatant:
    """`option` is the one that would have named somebody."""
    encounter = sitting.play.encounter
    turn = encounter.turn()
    if turn and turn.is_npc:
        return turn
    npcs, ready = encounter.owned_by(None), sitting.play.could_act()
    standing = [one for one in npcs if not one.down]
    # Not every command needs a turn, and a Favor is spent lying down, so the net widens until it holds one.
    npcs = (
        [one for one in npcs if one in ready or one.acts_while_down]
        or [one for one in standing if not one.acted]
        or standing
        or npcs
    )
    if len(npcs) == 1:
        return npcs[0]
    if not npcs:
        raise Refusal("There is no NPC for you to play. Add one with /npc add, or name someone with as:.")
    raise Refusal(f"Which of them? Add {option}: with {listed((one.name for one in npcs), 'or')}.")


def who_answers(sitting: Sitting, waiting: list[Combatant], *, for_others: bool) -> Combatant | None:
    """The caller's own character first, then an NPC of theirs; only then, for a GM, someone else's."""
    encounter, user = sitting.play.encounter, sitting.caller.user
    candidates = [one for one in waiting if one.owner == user]
    if not encounter.gms or user in encounter.gms:
        candidates += [one for one in waiting if one.is_npc]
    if for_others and user in encounter.gms:
        candidates += waiting
    return next(iter(candidates), None)


async def bring_in(
    sitting: Sitting, user: int, character: Character | None = None, *, in_passing: bool = True
) -> Combatant:
    player = await sitting.player(user)
    character = (
        character or player.active(sitting.table.rules) or await _plain_character(sitting, user, player)
    )
    if character.seat == sitting.caller.channel:
        raise Refusal(f"{character.name} is in this fight already.")
    if character.seat is not None:
        message = f"{character.name} is in a fight in another channel, and can be in only one at a time."
        if user != sitting.caller.user:
            raise Refusal(f"{message} Their player can /encounter leave it.")
        raise Fixable(message, Fix("Leave the other fight and join this one", leaving=character.id))
    sitting.likenesses.append(Likeness(user, character.id, character.state))
    character.seat = sitting.caller.channel
    return roster.join(sitting.play, character.at_rest(), in_passing=in_passing)


async def _plain_character(sitting: Sitting, user: int, player: Player) -> Character:
    caller = sitting.caller
    shown = caller.name if user == caller.user else await caller.name_of(user)
    if shown is None:
        raise Refusal("That is a bot, or not a member of this server. Name a player, or use /npc add.")
    name = stem = one_line(shown)[: limits.NAME - 4].strip() or "Player"
    number = 1
    while sitting.play.encounter.named(name):
        number += 1
        name = f"{stem} {number}"
    character = player.add(user, sitting.table.game, plain(sitting.table.game, name))
    character.plain = True
    return character


def plain(game: Game[Any], name: str) -> Combatant:
    combatant: Combatant = game.create(name, game.read_sheet(""))
    return combatant
