"""Answers `/odds target:`. Each game's part is in the module named after it."""

from importlib import import_module
from typing import Any, Protocol, cast

from msgspec.structs import replace

from bot.odds.dice import Odds
from bot.odds.trial import Attempt, Scene, no_dice
from bot.refusal import Refusal
from bot.rules import turns
from bot.rules.play import Play
from bot.rules.state import Combatant


class GameOdds(Protocol):
    def skip_to(self, play: Play[Any], actor: Any, command: str) -> list[str]:
        """Move the actor's own turn on to the command, and say what that takes for granted."""

    def answer(self, attempt: Attempt) -> Odds: ...


def _part(rules: str) -> GameOdds:
    return cast(GameOdds, import_module(f"bot.odds.{rules}"))


def when_possible(attempt: Attempt) -> tuple[Attempt, list[str]]:
    """The attempt at the actor's next chance to make it, and notes on when that is.

    This is quick. What the rules would refuse even next round is refused in their words.
    """
    try:
        return _brought_forward(attempt, next_round=False)
    except Refusal:
        return _brought_forward(attempt, next_round=True)


def _brought_forward(attempt: Attempt, *, next_round: bool) -> tuple[Attempt, list[str]]:
    play = attempt.scene.play(no_dice)
    encounter = play.encounter
    actor: Combatant = encounter[attempt.actor]
    notes = ["Choices still to be made in open prompts are left out."] if encounter.prompts else []
    encounter.prompts = []
    if next_round:
        turns.force_round(play)
        notes.append("This is for next round, since it cannot be done in this one.")
    play.game.settle(play)
    while play.game.order_binds(play) and (turn := encounter.turn()) and turn is not actor:
        turn.end_turn(encounter.round)
        play.game.settle(play)
    notes += _part(play.game.key).skip_to(play, actor, attempt.command)
    ready = replace(attempt, scene=Scene.of(play))
    ready.sample()
    return ready, notes


def attack_odds(attempt: Attempt) -> Odds:
    """A job for the pool."""
    return _part(attempt.scene.rules).answer(attempt)
