import random
from collections import Counter, defaultdict

import pytest

from bot.dice.parser import parse
from bot.dice.roller import roll_all
from bot.dice.tree import Goal
from bot.odds.distribution import distribution, sample
from bot.refusal import Refusal

FINITE = [
    *("4dF", "2d6+8", "4d6kh3", "4d4kl2", "4d4dh1", "3dFd1", "d20adv", "d8dis-d4", "3d4ro<3", "3d4ro1kh2"),
    *("4d5>=4", "4d4kl3t3", "2dF=0", "(d6-4)/d3", "d4*d4-d4", "-2d4/3", "d6/(d2*2-3)", "7"),
]
ENDLESS = ["d6!", "2d6!", "d6rr1", "2d6rr3kh1", "2d6!kh2", "2d6!d1", "2d6e3kl1", "2d6!t5", "d6ro1!", "d8e1t5"]


class NeedsDie(Exception):
    pass


def enumerated(rolls, rarest):
    """Run the roller on every sequence of faces, short of those rarer than `rarest`."""
    found = defaultdict(float)
    paths = [((), 1.0)]
    while paths:
        path, chance = paths.pop()
        faces = list(reversed(path))

        def die(sides, faces=faces):
            if not faces:
                raise NeedsDie(sides)
            return faces.pop()

        try:
            found[roll_all(rolls, die)[0].total] += chance
        except NeedsDie as need:
            (sides,) = need.args
            if chance / sides >= rarest:
                paths += [((*path, face), chance / sides) for face in range(1, sides + 1)]
    return found


@pytest.mark.parametrize("text", FINITE)
def test_odds_agree_with_brute_force(text):
    rolls = parse(text)
    odds = distribution(rolls[0])
    assert odds.method == "exact"
    assert odds.chances == pytest.approx(dict(enumerated(rolls, 0)), abs=1e-12)


@pytest.mark.parametrize("text", ENDLESS)
def test_endless_dice_agree_with_brute_force(text):
    rolls = parse(text)
    odds, expected = distribution(rolls[0]), enumerated(rolls, 1e-11)
    assert odds.method == ("exact" if "rr" in text else "cut off")
    for total in odds.chances | expected:
        assert odds.chances.get(total, 0) == pytest.approx(expected[total], abs=1e-8)


@pytest.mark.parametrize(
    "text", [*FINITE, *ENDLESS, "8d6e6", "10d10!>8rr1kh4", "4dF!", "4dF!<0", "3d6!dh1<2", "3dF!dh1", "30d20"]
)
def test_the_roller_and_the_odds_describe_one_distribution(text):
    generator, runs, rolls = random.Random(1), 3000, parse(text)
    odds = distribution(rolls[0])
    seen = Counter(roll_all(rolls, lambda sides: generator.randint(1, sides))[0].total for _ in range(runs))
    assert set(seen) <= set(odds.chances)
    gap = 0.0
    for total, chance in odds.chances.items():
        gap += chance - seen[total] / runs
        assert abs(gap) < 1.95 / runs**0.5  # Kolmogorov-Smirnov, at one in a thousand
    loose = sample(rolls[0], 1)
    assert loose.low <= min(odds.chances) and max(odds.chances) <= loose.high


def test_a_sample_repeats_itself_and_keeps_within_its_margin():
    (roll,) = parse("30d20kh15")
    exact, sampled = distribution(roll), distribution(roll, 50_000)
    assert (exact.method, sampled.method) == ("exact", "sampled")
    assert sampled == distribution(roll, 50_000)
    goal = Goal(">=", 230)
    assert sampled.chance(goal) == pytest.approx(exact.chance(goal), abs=sampled.margin)


@pytest.mark.parametrize(("text", "cause"), [("6/(d6-1)", "zero"), ("d6*999999999999999", "total")])
def test_a_roll_that_may_be_refused_has_no_odds(text, cause):
    with pytest.raises(Refusal, match=cause):
        distribution(parse(text)[0])
