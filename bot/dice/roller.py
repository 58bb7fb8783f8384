"""Rolls what the parser has read."""

import operator
from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from bot.dice import limits
from bot.dice.tree import Chain, Dice, Group, Node, Number, Roll
from bot.refusal import Refusal

RollDie: TypeAlias = Callable[[int], int]

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
TOO_LARGE = f"A total can be at most {limits.MAGNITUDE:,} either side of zero."


class Throw(Struct):
    """How one term's dice fell. `dropped` and `replaced` go by index into `faces`."""

    faces: list[int]
    dropped: set[int] = set()
    replaced: dict[int, list[int]] = {}  # what a die showed before it was rerolled


class Result(Struct):
    """One rolling of `roll`, with a throw for each of its dice terms from left to right."""

    roll: Roll
    total: int
    throws: list[Throw]


def roll_all(rolls: list[Roll], roll: RollDie) -> list[Result]:
    """Make every roll and repeat. `roll(sides)` gives 1 to `sides`, and is called at most 1,000 times."""
    roller = _Roller(roll)
    results = []
    for each in rolls:
        for _ in range(each.repeats):
            roller.throws = []
            results.append(Result(each, roller.value(each.node), roller.throws))
    return results


class _Roller:
    __slots__ = ("left", "roll", "throws")

    def __init__(self, roll: RollDie) -> None:
        self.roll = roll
        self.left = limits.DICE
        self.throws: list[Throw] = []

    def value(self, node: Node) -> int:
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Chain):
            total = self.value(node.first)
            for sign, term in node.rest:
                try:
                    total = OPERATIONS[sign](total, self.value(term))
                except ZeroDivisionError:
                    raise Refusal("That divides by zero. Use a divisor that can't come to 0.") from None
                if abs(total) > limits.MAGNITUDE:
                    raise Refusal(TOO_LARGE)
            return total
        return self.value(node.inner) if isinstance(node, Group) else -self.value(node.inner)

    def _dice(self, dice: Dice) -> int:
        throw = self._throw(dice)
        self.throws.append(throw)
        kept = faces = throw.faces
        if keep := dice.keep:
            order = sorted(range(len(faces)), key=faces.__getitem__, reverse=keep.keeps_high)
            size = keep.kept_of(len(faces))
            throw.dropped = set(order[size:])
            kept = [faces[index] for index in order[:size]]
        if success := dice.success:
            return sum(face in success for face in kept)
        return sum(kept)

    def _throw(self, dice: Dice) -> Throw:
        roll, sides, shift = self.roll, len(dice.faces), dice.faces.start - 1
        self._spend(dice.count)
        if not dice.reroll and not dice.explode:
            return Throw([roll(sides) + shift for _ in range(dice.count)])
        throw = Throw([])
        faces, reroll, explode = throw.faces, dice.reroll or (), dice.explode or ()
        owed = dice.count
        while owed:
            face = roll(sides) + shift
            while face in reroll:
                self._spend(1)
                throw.replaced.setdefault(len(faces), []).append(face)
                face = roll(sides) + shift
                if dice.reroll_once:
                    break
            faces.append(face)
            if face in explode:
                self._spend(1)
            else:
                owed -= 1
        return throw

    def _spend(self, count: int) -> None:
        self.left -= count
        if self.left < 0:
            raise Refusal(f"At most {limits.DICE:,} dice can be rolled at once, with rerolls and explosions.")
