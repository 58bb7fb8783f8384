"""What the busy channels do: each is a fight of ten NPCs, run by one GM."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

NAMES = [f"Fighter {letter}" for letter in "ABCDEFGHIJ"]
ROUNDS = 6

Say = Callable[..., Awaitable[Any]]
"""Sends a command in one channel, and waits for the answer."""


@dataclass(frozen=True)
class Workload:
    name: str
    rules: str
    sheet: str
    play: Callable[[Say], Awaitable[None]]
    house: tuple[str, str] | None = None

    async def set_up(self, say: Say) -> None:
        await say("/encounter start", rules=self.rules)
        if self.house:
            await say("/encounter house", rule=self.house[0], value=self.house[1])
        for name in NAMES:
            await say("/npc add", name=name, sheet=self.sheet)

    async def refresh(self, say: Say) -> None:
        for name in NAMES:
            await say("/heal", target=name, what="all")
        if self.rules == "pyrates":
            for name, foe in _ring():
                await say("/target", target=foe, as_=name)


def _ring() -> list[tuple[str, str]]:
    """Everyone has two opponents, so everyone can sweep."""
    return list(zip(NAMES, NAMES[1:] + NAMES[:1], strict=True))


async def _wounds(say: Say) -> None:
    for name in NAMES * ROUNDS:
        await say("/wound", target=name, amount=1)


async def _attacks(say: Say) -> None:
    for name, foe in list(zip(NAMES[::2], NAMES[1::2], strict=True)) * 2 * ROUNDS:
        reply = await say("/attack", target=foe, as_=name)
        if any(label.startswith("Damage") for label in reply.labels):
            await say(reply.message, "Damage")


async def _sweeps(say: Say) -> None:
    for name, foe in _ring() * (ROUNDS - 1):  # ten hits at most, which leaves the K.O. box open
        await say("/attack", target=foe, as_=name, sweep="left")


_FENCER = "Fencing Good, Acrobatics Fair, Brawling Mediocre, rapier, boxes 4"
WOUND = Workload("`/wound`", "fudge", _FENCER, _wounds)
# With no bonus to be won, the damage is dealt at once, so one command is the whole attack.
ATTACK = Workload("Fudge `/attack`, damage included", "fudge", _FENCER, _attacks, ("bonus_cap", "0"))
CHOICE = Workload("Fudge `/attack`, then a press of Damage: each", "fudge", _FENCER, _attacks)
# Feeble blows and stout hearts, so that nobody falls before a run is over.
SWEEP = Workload(
    "Pyrates sweep", "pyrates", "STR -20, HEA 20, DEX 5, Melee 4, Dodge 3, cutlass, pistol", _sweeps
)
