"""Turns that nobody types: for automatic NPCs, and for playing a fight out to see how it may end."""

from bot.rules import turns
from bot.rules.play import Play
from bot.rules.state import C


def foes_of(play: Play[C], combatant: C) -> list[C]:
    """Best first: their target, those who target them, then the other side's least pressed."""
    encounter = play.encounter
    engaged = encounter.opponents(combatant)
    foes = [one for one in encounter.standing() if one in engaged or one.is_npc != combatant.is_npc]
    return sorted(
        (one for one in foes if not encounter.prompt_for(one)),
        key=lambda one: (one.id != combatant.target, one not in engaged, len(encounter.opponents(one))),
    )


def must_wait(play: Play[C], combatant: C) -> bool:
    """Whether the one they would go for is tied up in a prompt. Passing would waste the turn."""
    encounter = play.encounter
    if engaged := encounter.opponents(combatant):
        return any(encounter.prompt_for(one) for one in engaged)
    return bool(encounter.prompts) and not foes_of(play, combatant)


def take_turn(play: Play[C], combatant: C) -> None:
    if move := play.game.autopilot(play, combatant, foes_of(play, combatant)):
        play.game.perform(play, combatant, move.command, move.options)
    else:
        turns.pass_turn(play, combatant)
