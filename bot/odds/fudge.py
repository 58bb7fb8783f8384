"""The odds of a Fudge exchange, in each stance."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.markup import escape
from bot.odds.dice import Odds
from bot.odds.percent import percent
from bot.odds.trial import Attempt, Trial
from bot.odds.words import modifiers, settled, shares
from bot.refusal import Refusal
from bot.rules.fudge.events import BonusTaken, Damaged, Exchanged
from bot.rules.fudge.fighter import Fighter
from bot.rules.fudge.modifiers import STANCE_ROLL, FudgePlay
from bot.rules.fudge.rewards import RewardPrompt


@dataclass
class Harm:
    """What one side suffers, if the winner takes damage wherever it is on offer."""

    damage: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    doubled: float = 0
    felled: float = 0


@dataclass
class Exchange:
    win: float = 0
    tie: float = 0
    lose: float = 0
    dealt: Harm = field(default_factory=Harm)
    taken: Harm = field(default_factory=Harm)
    bonus: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    """The chance of each bonus being on offer to the attacker."""

    @property
    def results(self) -> list[tuple[str, float]]:
        return [("Win", settled(self.win)), ("Tie", settled(self.tie)), ("Lose", settled(self.lose))]


def skip_to(play: FudgePlay, actor: Fighter, command: str) -> list[str]:
    """A Fudge turn is one action, so there is nothing to skip."""
    return []


def exchange(attempt: Attempt) -> Exchange:
    odds = Exchange()
    for chance, trial in attempt.every_way():
        margin = trial.events(Exchanged)[0].margin
        odds.win += chance * (margin > 0)
        odds.tie += chance * (margin == 0)
        odds.lose += chance * (margin < 0)
        for blow in trial.events(Damaged):
            harm = odds.taken if blow.who.id == attempt.actor else odds.dealt
            harm.damage[blow.damage] += chance
            harm.doubled += chance * bool(blow.doubled)
            harm.felled += chance * bool(blow.felled)
        if margin > 0 and (bonus := _bonus_on_offer(trial)):
            odds.bonus[bonus] += chance
    return odds


def _bonus_on_offer(trial: Trial) -> int:
    offered = [prompt.bonus for prompt in trial.prompts if isinstance(prompt, RewardPrompt)]
    return max([*offered, *(event.bonus for event in trial.events(BonusTaken))], default=0)


def by_stance(attempt: Attempt) -> dict[str, Exchange]:
    """Only the stances that the rules still allow."""
    stances = {}
    for stance in STANCE_ROLL:
        with suppress(Refusal):
            stances[stance] = exchange(replace(attempt, options={**attempt.options, "stance": stance}))
    return stances


def answer(attempt: Attempt) -> Odds:
    from bot.odds import chart  # Pillow stays out of the bot's own process

    sample, stances = attempt.sample(), by_stance(attempt)
    rolled = sample.events(Exchanged)[0]
    actor, target = (sample.play.encounter[one] for one in (attempt.actor, attempt.target))
    chosen, title = stances[actor.stance], f"{actor.name} attacks {target.name}"
    lines = [
        f"**{escape(title)}: {percent(settled(chosen.win))} to win**",
        modifiers(rolled.attack),
        modifiers(rolled.defence),
    ]
    for stance in sorted(stances, key=lambda one: one != actor.stance):
        odds = stances[stance]
        lines += ["", f"**{stance.capitalize()}** · {shares(odds.results)}"]
        lines += _harm(target, odds.dealt)
        if odds.bonus:
            bonuses = shares((f"+{bonus}", chance) for bonus, chance in sorted(odds.bonus.items()))
            lines.append(f"{'Or' if odds.dealt.damage else 'No damage, but'} a bonus: {bonuses}")
        lines += _harm(actor, odds.taken)
    lines.append("")
    if rolled.holding_off:
        lines.append(f"{escape(target.name)} is holding off, and gains nothing by winning.")
    lines.append(
        f"Exact, if {escape(target.name)}'s stance is {target.stance}. Wounds assume the winner takes damage."
    )
    results = [chart.Bar(label, chance, label == "Win") for label, chance in chosen.results]
    wins = [chart.Bar(one.capitalize(), settled(stances[one].win), one == actor.stance) for one in stances]
    panels = [chart.rows(title, results, subtitle=f"{actor.stance.capitalize()} stance")]
    if len(wins) > 1:
        panels.append(chart.rows("Chance to win, by stance", wins))
    return Odds(lines, chart.stack(panels), f"{title}. {shares(chosen.results)}.")


def _harm(victim: Fighter, harm: Harm) -> list[str]:
    if not harm.damage:
        return []
    chances = [(f"{damage}\xa0damage", chance) for damage, chance in sorted(harm.damage.items())]
    worse = [("a serious wound", harm.doubled), ("a member down" if victim.group else "down", harm.felled)]
    return [f"To {escape(victim.name)}: {shares([*chances, *(one for one in worse if one[1])])}"]
