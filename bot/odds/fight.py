"""Answers `/odds fight:` by playing the encounter out, with the autopilot on both sides."""

import math
import random
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from bot.markup import counted, escape
from bot.odds.dice import Odds
from bot.odds.trial import Scene, no_dice
from bot.odds.words import shares
from bot.rules import autopilot, turns
from bot.rules.play import Play

MOST_RUNS = 2_500
ENOUGH_RUNS = 100
SECONDS = 1.5
"""When to stop; or at twice this, while there are not yet enough runs."""
MOST_ROUNDS = 100
PLAYERS, NPCS, UNDECIDED = "Players win", "NPCs win", "Undecided"
_MOST_LISTED, _MOST_DRAWN = 20, 6


@dataclass
class Tally:
    runs: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    rounds: list[int] = field(default_factory=list)
    """Of the runs that were decided, counting the present round."""
    down: Counter[int] = field(default_factory=Counter)

    @property
    def margin(self) -> float:
        """Any one share is this close to the truth at least 95 times in 100."""
        return 0.98 / math.sqrt(self.runs)


def play_out(play: Play[Any]) -> tuple[str, int]:
    """How it ended, and in how many rounds."""
    encounter = play.encounter
    first = last = encounter.round
    while len(sides := {one.is_npc for one in encounter.standing()}) > 1:
        last = encounter.round
        if last - first >= MOST_ROUNDS:
            return UNDECIDED, MOST_ROUNDS
        _step(play)
        turns.settle(play)
        play.events.clear()
    return NPCS if True in sides else PLAYERS, last - first + 1


def _step(play: Play[Any]) -> None:
    encounter = play.encounter
    if encounter.prompts:
        prompt = encounter.prompts[0]
        answerer = encounter[prompt.waiting[0]]
        chances = puzzle() if (puzzle := prompt.puzzle(play)) else None
        key = max(chances, key=chances.__getitem__) if chances else prompt.by_rule(play, answerer)
        prompt.answer(play, answerer, key)
    elif ready := play.could_act():
        autopilot.take_turn(play, ready[0])
    else:
        turns.force_round(play)


def simulate(scene: Scene, runs: int = MOST_RUNS, seconds: float = SECONDS) -> Tally:
    uniform, began, tally = random.Random(0).random, time.monotonic(), Tally()
    while tally.runs < runs:
        play = scene.play(lambda sides: int(uniform() * sides) + 1)
        ending, rounds = play_out(play)
        tally.runs += 1
        tally.endings[ending] += 1
        if ending != UNDECIDED:
            tally.rounds.append(rounds)
        tally.down.update(one.id for one in play.encounter.combatants if one.down)
        # Only between runs: abandoning one would favour short fights.
        if time.monotonic() - began > seconds * (1 if tally.runs >= ENOUGH_RUNS else 2):
            break
    return tally


def fight_odds(scene: Scene) -> Odds:
    """A job for the pool."""
    from bot.odds import chart  # Pillow stays out of the bot's own process

    tally = simulate(scene)
    endings = [
        (ending, tally.endings[ending] / tally.runs)
        for ending in (PLAYERS, NPCS, UNDECIDED)
        if tally.endings[ending] or ending != UNDECIDED
    ]
    standing = sorted(scene.play(no_dice).encounter.standing(), key=lambda one: one.is_npc)
    falls = [(one, tally.down[one.id] / tally.runs) for one in standing]
    margin = math.ceil(tally.margin * 1000) / 10
    runs = f"{tally.runs:,} runs" if tally.runs > 1 else "1 run"
    down = shares((escape(one.name), chance) for one, chance in falls[:_MOST_LISTED])
    lines = [
        f"**{shares(endings)}**",
        _length(tally),
        f"Goes down: {down}{_more(len(falls), _MOST_LISTED)}",
        "",
        f"Played out in {runs}: each figure is a share of those, within {margin:.1f} percentage points of "
        "the true chance, 19 times in 20.",
        "Both sides are on autopilot, with no stunts, Favors or new plans, so clever players will do better.",
    ]
    if tally.endings[UNDECIDED]:
        lines.append(f"A run is undecided after {MOST_ROUNDS} rounds.")
    wins = [chart.Bar(ending, chance, ending == PLAYERS) for ending, chance in endings]
    fallen = [chart.Bar(one.name, chance, not one.is_npc) for one, chance in falls[:_MOST_DRAWN]]
    key = f"Players are solid, NPCs hollow{_more(len(falls), _MOST_DRAWN)}."
    panels = [
        chart.rows("How the fight ends", wins, subtitle=f"{runs}, within {margin:.1f} points"),
        chart.rows("Who goes down", fallen, note=f"{key} {_length(tally)}"),
    ]
    return Odds(lines, chart.stack(panels), f"How the fight ends in {runs}. {shares(endings)}.")


def _more(count: int, shown: int) -> str:
    return f" ({count - shown} more not shown)" if count > shown else ""


def _length(tally: Tally) -> str:
    if not tally.rounds:
        return "No run came to an end."
    rounds = sorted(tally.rounds)
    tail = len(rounds) // 20
    low, median, high = rounds[tail], rounds[len(rounds) // 2], rounds[-1 - tail]
    spread = f", and 9 times in 10 from {low} to {high}" if low < high else ""
    return f"It typically takes {counted(median, 'round')} counting this one{spread}."
