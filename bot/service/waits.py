"""Whom the table is waiting for, and for how long it will."""

from dataclasses import dataclass
from typing import Any

from bot.rules.house import TIMEOUT
from bot.rules.state import Combatant, Encounter, Prompt
from bot.service.documents import AnyTable, Clock

HOUR = 3600


@dataclass(slots=True)
class Wait:
    key: str
    combatant: Combatant
    prompt: Prompt | None = None
    """None when it is simply their turn."""

    def users(self, encounter: Encounter[Any, Any]) -> list[int]:
        return encounter.gms if self.combatant.owner is None else [self.combatant.owner]


def waits_in(encounter: Encounter[Any, Any] | None) -> list[Wait]:
    if encounter is None:
        return []
    waits = [
        Wait(f"{prompt.id}:{one}", encounter[one], prompt)
        for prompt in encounter.prompts
        for one in prompt.waiting
    ]
    turn = encounter.turn()
    if turn and not encounter.prompt_for(turn):
        waits.append(Wait(f"round {encounter.round}:{turn.id}", turn))
    return waits


def half_time(table: AnyTable) -> int:
    return table.house.get(TIMEOUT.name, TIMEOUT.default) * HOUR // 2


def wind_clocks(table: AnyTable, now: int) -> None:
    """Start a clock for each new wait. A fight that has only timed out for two rounds is left in peace."""
    encounter = table.encounter
    if not (encounter and half_time(table)) or table.timeouts_in_a_row >= 2 * len(encounter.combatants):
        table.clocks = {}
    else:
        fresh = now + half_time(table)
        table.clocks = {wait.key: table.clocks.get(wait.key) or Clock(fresh) for wait in waits_in(encounter)}


def next_due(table: AnyTable) -> int | None:
    return min((clock.due for clock in table.clocks.values()), default=None)
