"""Answers `/odds dice:`. `dice_odds` is a job for the pool; importing it is cheap."""

import math
from bisect import bisect_right
from collections.abc import Mapping

from msgspec import Struct

from bot.dice.ladder import ladder_word
from bot.dice.parser import parse
from bot.dice.render import clip
from bot.dice.tree import Goal, Roll
from bot.markup import escape, plain_number
from bot.odds.distribution import Distribution, distribution, meets
from bot.odds.exact import STEPS
from bot.odds.percent import percent
from bot.refusal import Refusal

MOST_ROLLS = 4
_MOST_COLUMNS = 40
_MOST_LISTED = 13
_TAIL = 0.0005  # of a wide distribution, this much at either end may be left off the chart
_RELATIONS = {
    ">=": "{} or more",
    ">": "more than {}",
    "<=": "{} or less",
    "<": "less than {}",
    "=": "exactly {}",
}


class Odds(Struct):
    """`lines` are Markdown, and together fit an embed's description. `alt` describes the chart."""

    lines: list[str]
    png: bytes
    alt: str


def read_question(text: str, macros: Mapping[str, str] | None = None) -> list[Roll]:
    """Read what `dice_odds` takes. This is quick, so bad notation is refused without a subprocess."""
    rolls = parse(text, macros or {}, goals=True)
    if len(rolls) > MOST_ROLLS:
        raise Refusal(f"I can give the odds of at most {MOST_ROLLS} different rolls at once.")
    return rolls


def dice_odds(rolls: list[Roll]) -> Odds:
    from bot.odds import chart  # Pillow stays out of the bot's own process

    lines, panels, summaries = [], [], []
    for roll in rolls:
        odds = distribution(roll, STEPS // len(rolls))
        lines += [*describe(roll, odds), ""]
        headline = _headline(roll, odds)
        spans, note = _spans(odds, roll.goal)
        columns = [
            chart.Bar(str(first), p, strong=not roll.goal or meets(first, roll.goal)) for first, p in spans
        ]
        notes = ["Solid columns meet the target." if roll.goal else "", note]
        notes.append({"exact": "", "cut off": "Explosions cut off.", "sampled": "Sampled."}[odds.method])
        panels.append(
            chart.columns(_notation(roll), columns, subtitle=headline, note=" ".join(notes).strip())
        )
        summaries.append(f"Chance of each total of {_notation(roll)}. {headline}.")
    return Odds(lines[:-1], chart.stack(panels), " ".join(summaries))


def describe(roll: Roll, odds: Distribution) -> list[str]:
    """The chart's facts in words."""
    title = f"**{escape(_notation(roll))}**"
    lines = [f"{title} · {escape(clip(roll.comment, 60))}" if roll.comment else title]
    if roll.goal:
        chance = odds.chance(roll.goal)
        lines.append(f"**{_about(odds, chance)}** to roll {_goal(roll.goal, roll)}")
        if roll.repeats > 1:
            lines.append(_repeated(odds, chance, roll.repeats))
    elif roll.repeats > 1:
        lines.append(f"For each of the {roll.repeats} rolls:")
    lines.append(f"Average {_mean(odds)} · median {_total(odds.quantile(0.5), roll)} · {_range(odds)}")
    low, high = odds.quantile(0.05 + 1e-9), odds.quantile(0.95)
    if odds.method == "exact" and len(odds.chances) <= _MOST_LISTED and odds.high - odds.low < 1000:
        each = (f"{plain_number(total)}: {percent(odds.chance(Goal('=', total)))}" for total in odds.chances)
        lines.append(" · ".join(each))
    elif low == high:
        lines.append(f"At least 9 rolls in 10 are {plain_number(low)}.")
    else:
        lines.append(f"At least 9 rolls in 10 are from {plain_number(low)} to {plain_number(high)}.")
    return [*lines, _method(odds)]


def _notation(roll: Roll) -> str:
    return clip(" ".join(roll.text.split()), 60)


def _total(total: int, roll: Roll) -> str:
    return f"{plain_number(total)} ({ladder_word(total)})" if roll.scale == "ladder" else plain_number(total)


def _goal(goal: Goal, roll: Roll) -> str:
    return _RELATIONS[goal.relation].format(_total(goal.value, roll))


def _about(odds: Distribution, chance: float) -> str:
    text = percent(chance)
    return f"about {text}" if odds.runs and 0 < chance < 1 else text


def _mean(odds: Distribution) -> str:
    return f"{round(odds.mean, 2) + 0.0:.2f}".rstrip("0").rstrip(".").replace("-", "−")


def _headline(roll: Roll, odds: Distribution) -> str:
    if roll.goal:
        return f"{_about(odds, odds.chance(roll.goal))} to roll {_goal(roll.goal, roll)}"
    return f"Average {'about ' if odds.runs else ''}{_mean(odds)}"


def _repeated(odds: Distribution, chance: float, repeats: int) -> str:
    some, every = 1 - (1 - chance) ** repeats, chance**repeats
    if 0 < chance < 1:  # the powers can round to certainty
        some, every = (min(max(p, 1e-12), 1 - 1e-12) for p in (some, every))
    return f"In {repeats} rolls: at least once {_about(odds, some)} · every time {_about(odds, every)}"


def _range(odds: Distribution) -> str:
    low, high = min(odds.chances), max(odds.chances)
    if odds.runs:
        return f"seen from {plain_number(low)} to {plain_number(high)}"
    if math.isinf(odds.low):
        return "no fixed range" if math.isinf(odds.high) else f"highest {plain_number(high)}"
    if math.isinf(odds.high):
        return f"lowest {plain_number(low)}"
    return f"from {plain_number(low)} to {plain_number(high)}"


def _method(odds: Distribution) -> str:
    if odds.method == "sampled":
        margin = math.ceil(odds.margin * 1000) / 10
        return (
            f"Too large to work out exactly, so sampled from {odds.runs:,} rolls:"
            f" a roll's chances are within {margin:.1f} percentage points, 19 times in 20."
        )
    if odds.method == "cut off":
        return "Exact, except that explosions are cut off where the rest is under one chance in a million."
    return "Exact."


def _spans(odds: Distribution, goal: Goal | None) -> tuple[list[tuple[int, float]], str]:
    """Gather totals into few enough columns: the first total and the chance of each, and a note on how."""
    low, high = min(odds.chances), max(odds.chances)
    notes = []
    if high - low >= _MOST_COLUMNS or odds.method == "cut off":
        inner = odds.quantile(_TAIL), odds.quantile(1 - _TAIL)
        if inner != (low, high):
            low, high = inner
            notes.append("Rarest totals left off.")
    shown = {total: p for total, p in odds.chances.items() if low <= total <= high}
    stride = math.gcd(*(total - low for total in shown)) or 1  # 1d6*100 has six columns, not 501
    width = stride * math.ceil(((high - low) // stride + 1) / _MOST_COLUMNS)
    if width > stride:
        notes.append(f"Each column covers {width:,} totals, from its label up.")
    starts = set(range(low, high + 1, width))
    if goal and width > stride:
        # No column may hold both hits and misses, so the columns start from the target.
        edge = goal.value + (goal.relation in (">", "<="))
        starts = set(range(low - (low - edge) % width, high + 1, width))
        if goal.relation == "=" and low <= edge < high:
            starts.add(edge + 1)
    firsts = sorted(starts)
    sums = dict.fromkeys(firsts, 0.0)
    for total, p in shown.items():
        sums[firsts[bisect_right(firsts, total) - 1]] += p
    return list(sums.items()), " ".join(notes)
