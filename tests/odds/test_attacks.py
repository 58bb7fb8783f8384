"""Attack odds against brute force through the real rules."""

from collections import Counter

import pytest

from bot.odds import fudge, pyrates
from bot.rules import roster, turns
from bot.rules.fudge.events import Damaged, Exchanged
from bot.rules.fudge.wounds import Boxes
from bot.rules.pyrates.events import Misfired
from bot.rules.pyrates.wounds import Wound
from tests.odds.scenes import attempt, fight


class AnotherDie(Exception):
    pass


def brute_force(tried, faces=(), chance=1.0):
    """Every face of every die, one by one."""
    left = list(faces)

    def die(sides):
        if not left:
            raise AnotherDie(sides)
        return left.pop(0)

    play = tried.scene.play(die)
    encounter = play.encounter
    try:
        play.game.perform(
            play, encounter[tried.actor], tried.command, {**tried.options, "target": tried.target}
        )
        while encounter.prompts:
            turns.answer_by_default(play, encounter.prompts[0], encounter.waiting()[0])
    except AnotherDie as wanted:
        (sides,) = wanted.args
        for face in range(1, sides + 1):
            yield from brute_force(tried, (*faces, face), chance / sides)
    else:
        yield chance, play


@pytest.mark.parametrize("stance", ["normal", "aggressive", "defensive"])
def test_a_fudge_exchange(stance):
    play = fight("fudge", "Fencing Superb, unarmed, brawler", "Fencing Good, aggressive")
    meg, foe = play.encounter.combatants
    roster.add_npcs(play, "Guards", play.game.read_sheet(""), 2, hidden=False)
    roster.engage(play.encounter.combatants[2], meg)
    meg.bonus, meg.members, foe.members = 2, [Boxes(3, 2, 1)], [Boxes(3, 0, 3)]
    play.encounter.light = "dark"
    signs, blows = Counter(), Counter()
    felled = doubled = 0
    for chance, after in brute_force(attempt(play, stance=stance, mod=-1)):
        (margin,) = [event.margin for event in after.events if isinstance(event, Exchanged)]
        signs[(margin > 0) - (margin < 0)] += chance
        blows.update({(one.who.id, one.damage): chance for one in after.events if isinstance(one, Damaged)})
        felled += chance * after.encounter[foe.id].down
        doubled += chance * (after.encounter[meg.id].members[0].doubles == 2)

    odds = fudge.by_stance(attempt(play, mod=-1))[stance]
    assert (odds.win, odds.tie, odds.lose) == pytest.approx((signs[1], signs[0], signs[-1]))
    assert (odds.dealt.felled, odds.taken.doubled) == pytest.approx((felled, doubled))
    harms = {foe.id: odds.dealt, meg.id: odds.taken}
    found = {(who, damage): p for who, harm in harms.items() for damage, p in harm.damage.items()}
    assert found == pytest.approx(blows)
    assert felled > 0 and doubled > 0


def test_the_bonus_on_offer_between_equals():
    ways = {1: 1016 + 784, 2: 504 + 266, 3: 112 + 36, 4: 8 + 1}  # margins of 8dF, in pairs
    odds = fudge.exchange(attempt(fight("fudge", "", "")))
    assert odds.bonus == pytest.approx({bonus: count / 3**8 for bonus, count in ways.items()})


def check_blow(play, tried, ways):
    odds = pyrates.blow(tried)
    foes = play.encounter.combatants[1:]
    rows, down, results = Counter(), Counter(), Counter()
    for chance, after in ways:
        marked = {foe.id: after.encounter[foe.id].wounds[len(foe.wounds) :] for foe in foes}
        rows.update({(foe, wounds[0].row): chance for foe, wounds in marked.items() if wounds})
        down.update({foe.id: chance * after.encounter[foe.id].down for foe in foes})
        results[pyrates.HIT] += chance * bool(marked[tried.target])
        results[pyrates.OTHER] += chance * (any(marked.values()) and not marked[tried.target])
        results[pyrates.MISFIRE] += chance * any(isinstance(event, Misfired) for event in after.events)
    assert sum(odds.results.values()) == pytest.approx(1)
    assert {result: odds.results[result] for result in results} == pytest.approx(results)
    found = {(foe, row): p for foe, harm in odds.harm.items() for row, p in enumerate(harm.rows) if p}
    assert found == pytest.approx(rows)
    assert {foe: harm.down for foe, harm in odds.harm.items()} == pytest.approx(down)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("attack", {}),
        ("attack", {"weapon": "pistol", "mod": -3}),
        ("shoot", {"range": "medium"}),
        ("shoot", {"powder": "damp", "unaware": True, "mod": -3}),
    ],
)
def test_a_blow_or_shot_at_one(command, options):
    play = fight("pyrates", "STR 5, Melee 3, Firearms 5, cutlass, pistol", "Melee 2, Dodge 4, Health 5, ask")
    play.encounter.combatants[1].wounds = [Wound(2, 2)] * 2
    tried = attempt(play, command, **options)
    check_blow(play, tried, brute_force(tried))


@pytest.mark.parametrize("options", [{}, {"sweep": "left"}, {"sweep": "right"}])
@pytest.mark.parametrize(
    "foes", [("Melee 2", "Dodge 4, Will 6"), ("Melee 1, mook", "Melee 4, mook", "Melee 6")]
)
def test_a_blow_among_several(options, foes):
    play = fight("pyrates", "Melee 3, cutlass", *foes)
    tried = attempt(play, target=2, **options)
    check_blow(play, tried, ((chance, trial.play) for chance, trial in tried.every_way()))


def test_a_crowd_of_any_size_is_still_exact():
    play = fight("pyrates", "Melee 4", *["Melee 2"] * 59)
    alone = pyrates.blow(attempt(fight("pyrates", "Melee 4", "Melee 2")))
    odds = pyrates.blow(attempt(play, target=30))
    assert odds.results[pyrates.HIT] == pytest.approx(alone.results[pyrates.HIT])
    assert next(iter(odds.harm.values())).rows == pytest.approx(next(iter(alone.harm.values())).rows)
