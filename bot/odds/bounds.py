"""Limits that a total cannot pass. They tell "never" from "not seen" where odds are not exact."""

import math

from bot.dice import limits
from bot.dice.tree import Chain, Dice, Group, Node, Number


def bounds(node: Node) -> tuple[float, float]:
    """The total lies within these, which may be infinite, and wider than they need be."""
    if isinstance(node, Number):
        return node.value, node.value
    if isinstance(node, Dice):
        return _dice(node)
    if not isinstance(node, Chain):
        low, high = bounds(node.inner)
        return (low, high) if isinstance(node, Group) else (-high, -low)
    low, high = bounds(node.first)
    for sign, term in node.rest:
        least, most = bounds(term)
        if sign == "+":
            low, high = low + least, high + most
        elif sign == "-":
            low, high = low - most, high - least
        elif sign == "*":
            corners = [a * b if a and b else 0 for a in (low, high) for b in (least, most)]
            low, high = min(corners), max(corners)
        elif least > 0 and most < math.inf:
            corners = [a if math.isinf(a) else a // b for a in (low, high) for b in (least, most)]
            low, high = min(corners), max(corners)
        else:
            high = max(abs(low), abs(high))
            low = -high
        low, high = _within_limit(low), _within_limit(high)
    return low, high


def _within_limit(bound: float) -> float:
    """Larger totals are refused, and a long product of bounds would overflow beside an infinity."""
    return bound if math.isinf(bound) else max(-limits.MAGNITUDE, min(bound, limits.MAGNITUDE))


def _dice(dice: Dice) -> tuple[float, float]:
    low, high = (0, 1) if dice.success else (dice.faces[0], dice.faces[-1])
    fewest = dice.keep.kept_of(dice.count) if dice.keep else dice.count
    if dice.explode and (not dice.keep or dice.keep.drop):
        # Each explosion adds a die, so the total has no end on any side that an exploding face adds to.
        least, most = dice.explode[0], dice.explode[-1]
        if dice.success:
            least, most = 0, int(least <= dice.success[-1] and most >= dice.success[0])
        # If exploded dice are the ones dropped, all of the others count.
        low, high = min(low * fewest, low * dice.count), high * dice.count
        return (-math.inf if least < 0 else low), (math.inf if most > 0 else high)
    return low * fewest, high * fewest
