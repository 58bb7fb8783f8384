"""Damage or bonus? A duel in normal stances without stunts, solved as a Markov game.

Wounds only ever get worse, so each pair of wound tracks is solved after those it can lead to.
Within a pair the only state is who holds what bonus, and that is iterated until it settles.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import ceil

from bot.rules.fudge.wounds import Boxes

# One side's 4dF less the other's is 8dF.
SWING = {total: ways / 3**8 for total, ways in Counter(map(sum, product((-1, 0, 1), repeat=8))).items()}
MOST_STATES = 20_000
SETTLED = 1e-10
NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class Duellist:
    size: int = 3
    ignores: int = 0
    pain: int = 1
    mook: bool = False

    @property
    def tracks(self) -> int:
        return (self.size + 1) * (self.size + 2) // 2


@dataclass(frozen=True)
class Duel:
    us: Duellist = Duellist()
    them: Duellist = Duellist()
    edge: int = 0
    cap: int = 4
    they_always_damage: bool = False

    @property
    def states(self) -> int:
        return self.us.tracks * self.them.tracks * (2 * self.cap + 1)

    @property
    def is_small(self) -> bool:
        return self.states <= MOST_STATES


@dataclass(frozen=True)
class Position:
    ours: Boxes
    theirs: Boxes
    their_bonus: int = 0


class Solution:
    """Our chance of winning from any position, with best choices on both sides."""

    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        self._solved: dict[tuple[Boxes, Boxes], dict[int, float]] = {}

    def chance(self, ours: Boxes, theirs: Boxes, our_bonus: int = 0, their_bonus: int = 0) -> float:
        if ours.down or theirs.down:
            return float(theirs.down)
        held = self._by_bonus(ours, theirs)
        return _expect(self._outcomes(ours, theirs, our_bonus, their_bonus), held)

    def _by_bonus(self, ours: Boxes, theirs: Boxes) -> dict[int, float]:
        """Chances by the bonus held: ours above 0, theirs below."""
        if (ours, theirs) not in self._solved:
            leads = range(-self.duel.cap, self.duel.cap + 1)
            outcomes = {lead: self._outcomes(ours, theirs, max(lead, 0), max(-lead, 0)) for lead in leads}
            held = dict.fromkeys(leads, 0.5)
            change = 1.0
            while change > SETTLED:
                change = 0.0
                for lead in leads:
                    value = _expect(outcomes[lead], held)
                    change = max(change, abs(value - held[lead]))
                    held[lead] = value
            self._solved[ours, theirs] = held
        return self._solved[ours, theirs]

    def _after_a_hit(self, ours: Boxes, theirs: Boxes) -> float:
        return float(theirs.down) if ours.down or theirs.down else self._by_bonus(ours, theirs)[0]

    def _outcomes(self, ours: Boxes, theirs: Boxes, our_bonus: int, their_bonus: int) -> list["Outcome"]:
        duel, us, them = self.duel, self.duel.us, self.duel.them
        edge = duel.edge + our_bonus - their_bonus
        edge += ours.penalty(us.ignores, us.pain) - theirs.penalty(them.ignores, them.pain)
        we_hit = self._after_a_hit(ours, theirs.hurt(1 + our_bonus, mook=them.mook))
        they_hit = self._after_a_hit(ours.hurt(1 + their_bonus, mook=us.mook), theirs)
        merged: defaultdict[tuple[int, int, float], float] = defaultdict(float)
        for swing, chance in SWING.items():
            margin = edge + swing
            bonus = min(ceil(abs(margin) / 2), duel.cap)
            if margin >= 0:
                key = (1 if margin else 0, bonus, we_hit)
            else:
                key = (-1, 0 if duel.they_always_damage else -bonus, they_hit)
            merged[key] += chance
        return [(chance, *key) for key, chance in merged.items()]


Outcome = tuple[float, int, int, float]
"""Its chance; who won (1, 0 or -1); the bonus on offer; our chance if the winner takes damage."""


def _expect(outcomes: list[Outcome], held: dict[int, float]) -> float:
    total = 0.0
    for chance, winner, bonus, after_damage in outcomes:
        if not winner:
            total += chance * held[0]
        elif not bonus:
            total += chance * after_damage
        else:
            total += chance * (max if winner > 0 else min)(after_damage, held[bonus])
    return total


@lru_cache(maxsize=256)  # a fight that is played out meets many pairs, from both sides
def solve(duel: Duel) -> Solution:
    return Solution(duel)


def chances(duel: Duel, position: Position, damage: int, bonus: int) -> dict[str, float]:
    """The winner's chance of taking the duel after each reward. Damage comes first, and so wins a tie."""
    solution, ours, theirs = solve(duel), position.ours, position.theirs
    hitting = min(
        1.0, solution.chance(ours, theirs.hurt(damage, mook=duel.them.mook), 0, position.their_bonus)
    )
    waiting = solution.chance(ours, theirs, bonus, position.their_bonus)
    # Someone who cannot lose loses nothing by waiting, and on a rounding error would take the bonus for ever.
    if waiting < hitting + NEGLIGIBLE:
        waiting = min(waiting, hitting)
    return {"damage": hitting, "bonus": min(1.0, waiting)}
