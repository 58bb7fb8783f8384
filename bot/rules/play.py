"""One command's view of the table: the encounter to change, the dice, and the events so far.

Rules change the encounter in place. It is the caller's private copy, thrown away on a refusal.
A rule does all its refusing before it rolls.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic

from bot.refusal import Refusal
from bot.rules.events import Event, Roll, Term, total_of
from bot.rules.house import HouseRule
from bot.rules.names import listed
from bot.rules.state import C, Encounter, Rolled

if TYPE_CHECKING:
    from bot.rules.game import Game

Die = Callable[[int], int]
"""Given a number of sides, returns from 1 to that number."""


@dataclass
class Play(Generic[C]):
    game: Game[C]
    encounter: Encounter[C, Any]
    die: Die
    new_id: Callable[[], int]
    house: Mapping[str, int] = field(default_factory=dict)
    by_gm: bool = False
    """Whether the caller has a GM's say over the combatant in question."""
    in_fight: bool = True
    events: list[Event] = field(default_factory=list)
    rolled: bool = False

    def rule(self, rule: HouseRule) -> int:
        return self.house.get(rule.name, rule.default)

    def tell(self, *events: Event) -> None:
        self.events += events

    def roll(self, combatant: C, terms: list[Term]) -> Roll:
        dice = self.game.throw(self.die)
        roll = Roll(combatant.who, dice, terms, sum(dice) + total_of(terms))
        if not self.rolled:
            self.encounter.rolls, self.rolled = [], True
        self.encounter.rolls.append(Rolled(combatant.name, dice, roll.total))
        return roll

    def could_act(self) -> list[C]:
        """Those who may take their action now, in order."""
        encounter = self.encounter
        ready = encounter.order()
        if self.game.order_binds(self):
            turn = encounter.turn()
            ready = [one for one in ready if one is turn or one.mid_turn]
        return [one for one in ready if not (one.down or one.acted or encounter.prompt_for(one))]

    def require_standing(self, combatant: C) -> None:
        if combatant.down:
            raise Refusal(f"{combatant.name} is down, and out of the fight until healed (/heal).")

    def require_other(self, combatant: C, other: C) -> None:
        if other is combatant:
            raise Refusal(f"{combatant.name} cannot be their own opponent. Name someone else.")
        self.require_standing(other)

    def require_free(self, combatant: C, *, for_a_ploy: bool = False) -> None:
        prompt = self.encounter.prompt_for(combatant)
        if prompt and not (for_a_ploy and prompt.leaves_free(combatant)):
            waiting = listed(one.name for one in self.encounter.in_order(prompt.waiting))
            raise Refusal(
                f"{combatant.name} is in an exchange that is waiting for {waiting} to answer. "
                "/encounter show posts the buttons again."
            )

    def require_ready(self, combatant: C, *, for_a_ploy: bool = False) -> None:
        """They must be able to take their action now."""
        self.require_standing(combatant)
        self.require_free(combatant, for_a_ploy=for_a_ploy)
        if combatant.acted:
            turn = self.encounter.turn()
            now = f"It is {turn.name}'s turn." if turn else "The round ends when all prompts are answered."
            raise Refusal(f"{combatant.name} has already acted this round. {now}")
        if not self.game.order_binds(self) or combatant.mid_turn:
            return
        if (turn := self.encounter.turn()) and turn is not combatant:
            raise Refusal(
                f"It is {turn.name}'s turn, not {combatant.name}'s. Wait for it, or ask them for /next."
            )

    def require_gm(self, what: str) -> None:
        if not self.by_gm:
            raise Refusal(f"Only a GM can {what}. Leave it out, or ask your GM.")
