"""The duel solver, and fights that are played out."""

import random

import pytest

from bot.odds import fight as fights
from bot.odds.trial import Scene
from bot.rules.fudge.tactics import Duel, Duellist, Position, Solution, chances
from bot.rules.fudge.wounds import Boxes
from bot.rules.registry import GAMES
from tests.odds.scenes import fight

FRESH = Boxes(3)


@pytest.mark.parametrize(
    ("duel", "expected"),
    [(Duel(), 0.5), (Duel(they_always_damage=True), 0.671), (Duel(edge=1), 0.928), (Duel(edge=-1), 0.072)],
)
def test_check_values(duel, expected):
    assert Solution(duel).chance(FRESH, FRESH) == pytest.approx(expected, abs=0.0005)


def test_the_usual_duel_has_900_states():
    solution = Solution(Duel())
    solution.chance(FRESH, FRESH)
    assert Duel().states == sum(map(len, solution._solved.values())) == 900
    assert not Duel(Duellist(10), Duellist(10)).is_small


def test_a_finishing_blow_is_certain():
    odds = chances(Duel(), Position(FRESH, Boxes(3, 0, 3)), damage=1, bonus=4)
    assert odds["damage"] == 1 > odds["bonus"]


@pytest.mark.parametrize(
    ("ours", "theirs", "duel"),
    [
        ("Fencing Good", "", Duel(edge=1)),
        ("boxes 2, ignores 1", "pain 2", Duel(Duellist(2, ignores=1), Duellist(pain=2))),
    ],
)
def test_the_solver_agrees_with_duels_under_the_real_rules(ours, theirs, duel):
    tally = fights.simulate(Scene.of(fight("fudge", ours, theirs)), runs=1500, seconds=float("inf"))
    solved = Solution(duel).chance(Boxes(duel.us.size), FRESH)
    deviation = (solved * (1 - solved) / tally.runs) ** 0.5
    assert tally.endings[fights.PLAYERS] / tally.runs == pytest.approx(solved, abs=3 * deviation)
    assert tally.down[1] == tally.endings[fights.NPCS]


def test_one_who_cannot_lose_still_finishes_the_duel():
    play = fight("fudge", "Fencing Superb", "Brawling Mediocre, boxes 5, ignores 1")
    assert fights.simulate(Scene.of(play), runs=20, seconds=float("inf")).endings == {fights.PLAYERS: 20}


@pytest.mark.parametrize("rules", GAMES)
def test_any_mix_of_the_bestiary_is_played_to_an_end(rules):
    chance, sheets = random.Random(1), list(GAMES[rules].bestiary.values())
    for _ in range(30):
        play = fight(rules, *chance.choices(sheets, k=6))
        for one in play.encounter.combatants:
            one.target = None
        for one in play.encounter.combatants[: chance.randint(1, 5)]:
            one.owner = 1
        tally = fights.simulate(Scene.of(play), runs=3, seconds=float("inf"))
        assert len(tally.rounds) == 3


def test_a_stalemate_is_undecided():
    play = fight("pyrates", "Dodge 50", "Dodge 50")
    assert fights.simulate(Scene.of(play), runs=2).endings == {fights.UNDECIDED: 2}


def test_running_out_of_time_gives_fewer_runs_and_a_wider_margin():
    tally = fights.simulate(Scene.of(fight("fudge", "", "")), seconds=-1)
    assert (tally.runs, tally.margin) == (1, 0.98)
