"""The distribution of an expression, by summing over every way that it can fall.

Work is counted in steps, never timed, so the same question always gets the same kind of answer.
"""

import math
from collections import defaultdict
from itertools import accumulate
from operator import sub
from typing import TypeAlias

from bot.dice import limits
from bot.dice.roller import OPERATIONS, TOO_LARGE
from bot.dice.tree import Chain, Dice, Group, Keep, Node, Number
from bot.refusal import Refusal

# Every possible total has a key, even if its chance is too small for a float.
Chances: TypeAlias = dict[int, float]

STEPS = 5_000_000
CUT_OFF = 1e-9  # explosions are followed until what is left of a term's chance is below this


class TooLarge(Exception):
    """The exact answer needs more steps than there are."""


class Exact:
    def __init__(self, steps: int = STEPS) -> None:
        self._steps = steps
        self.cut_off = False

    def chances(self, node: Node) -> Chances:
        if isinstance(node, Number):
            return {node.value: 1.0}
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, Group):
            return self.chances(node.inner)
        if not isinstance(node, Chain):
            return self._combine({0: 1.0}, "-", self.chances(node.inner))
        total = self.chances(node.first)
        for sign, term in node.rest:
            other = self.chances(term)
            if sign == "/" and 0 in other:
                raise Refusal("That can divide by zero. Use a divisor that can't come to 0.")
            total = self._combine(total, sign, other)
            if max(map(abs, total)) > limits.MAGNITUDE:
                raise Refusal(TOO_LARGE)
        return total

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise TooLarge

    def _combine(self, left: Chances, sign: str, right: Chances) -> Chances:
        pairs = len(left) * len(right)
        self._spend(pairs * (4 if sign == "*" else 1))  # most products are new keys, which cost memory
        operation = OPERATIONS[sign]
        result: Chances = defaultdict(float)
        for a, p in left.items():
            for b, q in right.items():
                result[operation(a, b)] += p * q
        return result

    def _dice(self, dice: Dice) -> Chances:
        self._spend(3 * len(dice.faces))
        if not (dice.reroll or dice.explode or dice.keep or dice.success):
            return self._plain(dice.count, dice.faces)
        die = _after_rerolls(dice)
        explode = dice.explode or ()
        ending = {face: p for face, p in die.items() if face not in explode}
        exploding = {face: p for face, p in die.items() if face in explode}
        self.cut_off |= bool(exploding)
        if dice.keep:
            return self._kept(dice, dice.keep, ending, exploding)
        chain = self._chain(_scored(dice, ending), _scored(dice, exploding), CUT_OFF / dice.count)
        total = chain
        for _ in range(dice.count - 1):
            total = self._combine(total, "+", chain)
            if exploding:  # a tail far below the cut-off would be most of the work
                ends = min(total), max(total)
                total = {value: p for value, p in total.items() if p > CUT_OFF**2 or value in ends}
        return total

    def _plain(self, count: int, faces: range) -> Chances:
        """Each further die is a sliding sum over whole-number counts."""
        sides = len(faces)
        self._spend(count * count * sides // 2)
        ways = [1] * sides
        for _ in range(count - 1):
            running = list(accumulate(ways + [0] * (sides - 1)))
            ways = list(map(sub, running, [0] * sides + running))
        every = sides**count
        return {total: n / every for total, n in enumerate(ways, count * faces.start)}

    def _chain(self, ending: Chances, exploding: Chances, cut_off: float) -> Chances:
        """One die with all that its explosions add."""
        total: Chances = defaultdict(float)
        going: Chances = {0: 1.0}
        while sum(going.values()) > cut_off:
            self._spend(20)
            for value, p in self._combine(going, "+", ending).items():
                total[value] += p
            going = self._combine(going, "+", exploding)
        return total

    def _kept(self, dice: Dice, keep: Keep, ending: Chances, exploding: Chances) -> Chances:
        """A throw is always `count` dice that did not explode, and some number that did."""
        total: Chances = defaultdict(float)
        explosion = sum(exploding.values())
        weight, covered, extra = (1 - explosion) ** dice.count, 0.0, 0
        while covered < 1 - CUT_OFF:
            for value, p in self._best(dice, keep, (ending, exploding), (dice.count, extra)).items():
                total[value] += weight * p
            covered += weight
            extra += 1
            weight *= explosion * (dice.count + extra - 1) / extra  # negative binomial
        return total

    def _best(
        self, dice: Dice, keep: Keep, kinds: tuple[Chances, Chances], counts: tuple[int, int]
    ) -> Chances:
        """Go through the faces, best first, asking how many of the dice not yet placed show each."""
        if max(counts) > limits.DICE:  # also keeps the binomials below within a float's range
            raise TooLarge
        self._spend(3 * len(dice.faces))
        size = sum(counts)
        wanted = keep.kept_of(size)
        faces = sorted(kinds[0] | kinds[1], reverse=keep.keeps_high)
        shares = [_shares([face for face in faces if face in kind], kind) for kind in kinds]
        done: Chances = defaultdict(float)
        states: dict[tuple[int, int], Chances] = {counts: {0: 1.0}}
        for face in faces:
            kind = int(face in kinds[1])
            share, score = shares[kind][face], _score(dice, face)
            following: dict[tuple[int, int], Chances] = defaultdict(lambda: defaultdict(float))
            for left, sums in states.items():
                free, room = left[kind], wanted - (size - sum(left))
                self._spend((free + 1) * (len(sums) + 10 + free // 10))
                for n in range(free if share == 1 else 0, free + 1):
                    chance = math.comb(free, n) * share**n * (1 - share) ** (free - n)
                    after = (left[0], free - n) if kind else (free - n, left[1])
                    into, gain = done if n >= room else following[after], score * min(n, room)
                    for value, p in sums.items():
                        into[value + gain] += p * chance
            states = following
        return done


def _after_rerolls(dice: Dice) -> Chances:
    sides, reroll = len(dice.faces), dice.reroll or ()
    if dice.reroll_once:
        return {face: ((face not in reroll) + len(reroll) / sides) / sides for face in dice.faces}
    return {face: 1 / (sides - len(reroll)) for face in dice.faces if face not in reroll}


def _score(dice: Dice, face: int) -> int:
    return int(face in dice.success) if dice.success else face


def _scored(dice: Dice, die: Chances) -> Chances:
    scores: Chances = defaultdict(float)
    for face, p in die.items():
        scores[_score(dice, face)] += p
    return scores


def _shares(faces: list[int], die: Chances) -> Chances:
    """The chance of each face, for a die known to show none of those before it. The last is exactly 1."""
    backwards = faces[::-1]
    rests = accumulate(die[face] for face in backwards)
    return {face: die[face] / rest for face, rest in zip(backwards, rests, strict=True)}
