"""What holds for every plan and every run of wounds, checked on the rules alone."""

from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.refusal import Refusal
from bot.rules import roster, turns
from bot.rules.play import Play
from bot.rules.pyrates.game import Pyrates, PyratesEncounter

GAME = Pyrates()
quick = settings(derandomize=True, deadline=None, max_examples=150)
STEPS = ["run", "jump", "fight", "shoot", "stunt", "climb", "navigation", "dodge", "4"]
LEVELS = ["scratch", "hurt", "very hurt", "incapacitated", "ko"]
BOXES = [4, 3, 2, 1, 1]


def fight(sheet, die=lambda sides: 3):
    play = Play(GAME, PyratesEncounter(id=0), die, count(1).__next__)
    return play, *(roster.join(play, GAME.create(name, GAME.read_sheet(sheet))) for name in ("Anne", "Foe"))


@pytest.mark.parametrize(
    ("typed", "plan"),
    [
        ("run jump fight", ["run", "jump", "fight"]),
        ("Run, swing and fight.", ["Run", "swing", "fight"]),
        ("duck and weave, and then shoot the bosun", ["duck and weave", "shoot the bosun"]),
        ("run -> jump → fight!", ["run", "jump", "fight!"]),
    ],
)
def test_a_plan_in_plain_words(typed, plan):
    play, anne, _ = fight("")
    GAME.perform(play, anne, "plan", {"actions": typed})
    assert anne.plan == plan


def test_punctuation_does_not_turn_a_fight_into_a_check():
    play, anne, _ = fight("")
    GAME.perform(play, anne, "plan", {"actions": "Fight!"})
    assert [move.command for move in GAME.next_steps(play, anne)] == ["attack"]


@quick
@given(st.text(max_size=60) | st.lists(st.sampled_from([*STEPS, ",", "and", "then", "reload"])).map(" ".join))
def test_any_text_is_a_plan_or_is_refused(text):
    play, anne, _ = fight("")
    try:
        GAME.perform(play, anne, "plan", {"actions": text})
    except Refusal:
        assert not anne.plan
    else:
        assert 1 <= len(anne.plan) <= 10 and all(step.strip() for step in anne.plan)
        assert GAME.next_steps(play, anne)


@quick
@given(st.lists(st.sampled_from(STEPS), min_size=1, max_size=10), st.randoms())
def test_every_button_of_a_plan_works_and_the_level_follows_the_steps(steps, random):
    play, anne, foe = fight("DEX 14, AGI 14, Navigation 9, Dodge 1, pistol", lambda n: random.randint(1, n))
    foe.refit(GAME.read_sheet("Health 50"))
    GAME.perform(play, anne, "plan", {"actions": ", ".join(steps)})
    for step in range(len(steps)):
        keys = [move.key for move in GAME.stunts(play, anne)]
        assert len(set(keys)) == len(keys) <= 20
        move = random.choice(GAME.next_steps(play, anne))
        GAME.perform(play, anne, move.command, (move.at(foe) if move.aimed else move).options)
        assert anne.level == -step or move.command == "give up"
        if anne.acted:
            break
        foe.heal("all")
        turns.settle(play)
    assert anne.acted and not anne.plan


@quick
@given(st.lists(st.sampled_from([*LEVELS, *LEVELS[:2] * 3, "minor", "serious", "all", "pause"]), max_size=30))
def test_the_wound_track_agrees_with_a_plain_model(happenings):
    play, anne, _ = fight("Health 50")
    rows, felt, down = [[] for _ in BOXES], 0, False
    for what in happenings:
        if what in LEVELS:
            GAME.perform(play, anne, "wound", {"level": what})
            dealt = LEVELS.index(what)
            free = [row for row in range(dealt, 5) if len(rows[row]) < BOXES[row]]
            if free:
                rows[free[0]].append(dealt)
            down = down or bool(rows[4])
            felt = -2 if rows[3] and not down else felt
        elif what == "pause":
            roster.end_scene(play)
        else:
            anne.heal(what)
            if what != "serious":
                rows = [[dealt for dealt in row if dealt and what == "minor"] for row in rows]
            elif highest := next((row for row in reversed(rows) if row), None):
                highest.remove(max(highest))
            down = down and bool(rows[3] or rows[4])
        due = -2 if any(rows[2:]) else -1 if rows[1] else 0
        felt = due if what == "pause" else max(felt, due)
        status = anne.status()
        assert (status.wounds, status.penalty, status.down) == ([len(row) for row in rows], felt, down)
