"""The odds of one roll: exact if that can be afforded, else sampled."""

import math
import operator
import random
from collections import Counter
from collections.abc import Callable
from typing import Literal

from msgspec import Struct, structs

from bot.dice.roller import roll_all
from bot.dice.tree import Chain, Dice, Goal, Node, Number, Roll
from bot.odds.bounds import bounds
from bot.odds.exact import STEPS, Chances, Exact, TooLarge

MOST_RUNS = 100_000
_RELATIONS: dict[str, Callable[[float, float], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}


class Distribution(Struct):
    """`chances` is in order of total. No total, found or not, is outside `low` to `high`."""

    chances: Chances
    method: Literal["exact", "cut off", "sampled"]
    low: float
    high: float
    runs: int = 0

    @property
    def mean(self) -> float:
        return math.fsum(total * p for total, p in self.chances.items())

    @property
    def margin(self) -> float:
        """A sampled chance is this close to the truth at least 95 times in 100."""
        return 0.98 / math.sqrt(self.runs) if self.runs else 0.0

    def quantile(self, share: float) -> int:
        """The lowest total that at least `share` of rolls do not exceed."""
        below = 0.0
        for total, p in self.chances.items():
            below += p
            if below >= share - 1e-10:
                return total
        return max(self.chances)

    def chance(self, goal: Goal) -> float:
        """Exactly 0 only for what cannot happen, and exactly 1 only for what must."""
        hits = [p for total, p in self.chances.items() if meets(total, goal)]
        if self.method == "exact":
            can_hit, can_miss = bool(hits), len(hits) < len(self.chances)
        else:
            telling = [meets(total, goal) for total in (self.low, self.high)]
            if self.low <= goal.value <= self.high:
                telling.append(meets(goal.value, goal))
            can_hit, can_miss = any(telling), not all(telling)
        if not (can_hit and can_miss):
            return float(can_hit)
        return min(max(math.fsum(hits), 1e-300), 1 - 1e-15)


def meets(total: float, goal: Goal) -> bool:
    return _RELATIONS[goal.relation](total, goal.value)


def distribution(roll: Roll, steps: int = STEPS) -> Distribution:
    """Describe a single rolling of `roll`, in about twice `steps` at the most."""
    exact = Exact(steps)
    try:
        chances = dict(sorted(exact.chances(roll.node).items()))
    except TooLarge:
        return sample(roll, steps)
    if exact.cut_off:
        return Distribution(chances, "cut off", *bounds(roll.node))
    return Distribution(chances, "exact", min(chances), max(chances))


def sample(roll: Roll, steps: int = STEPS) -> Distribution:
    """Roll with the real roller but dice of our own, seeded so that a question has one answer."""
    uniform = random.Random(0).random
    once = [structs.replace(roll, repeats=1)]
    overhead = _overhead(roll.node)
    totals: Counter[int] = Counter()
    runs = 0

    def die(sides: int) -> int:
        nonlocal steps
        steps -= 1
        return int(uniform() * sides) + 1

    while steps > 0 and runs < MOST_RUNS:
        totals[roll_all(once, die)[0].total] += 1
        runs += 1
        steps -= overhead
    chances = {total: totals[total] / runs for total in sorted(totals)}
    return Distribution(chances, "sampled", *bounds(roll.node), runs)


def _overhead(node: Node) -> int:
    """What a run costs besides its dice, in steps of about the same price."""
    if isinstance(node, Dice):
        return 10 + (node.count if node.keep else 0)
    if isinstance(node, Number):
        return 2
    if isinstance(node, Chain):
        return _overhead(node.first) + sum(_overhead(term) for _, term in node.rest)
    return 1 + _overhead(node.inner)
