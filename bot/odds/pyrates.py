"""The odds of a Pyrates blow or shot."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from bot.markup import escape
from bot.odds.dice import Odds
from bot.odds.percent import percent
from bot.odds.trial import Attempt, Trial
from bot.odds.words import modifiers, settled, shares
from bot.rules.events import Roll, total_of
from bot.rules.pyrates import plans
from bot.rules.pyrates.events import Dodged, HealthRolled, Misfired, Shot, Struck, Wounded
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.tables import KO, WOUNDS

MOST_VICTIMS = 4
HIT, OTHER, TIE, BLOCKED, DODGED, MISS, MISFIRE = RESULTS = (
    "Hit",
    "Hit another",
    "Tie (blocked)",
    "Blocked",
    "Dodged",
    "Miss",
    "Misfire",
)


@dataclass
class Harm:
    rows: list[float] = field(default_factory=lambda: [0.0] * len(WOUNDS))
    """The chance of each row being the one marked."""
    down: float = 0

    def add(self, chance: float, trial: Trial, victim: int) -> None:
        for wound in trial.events(Wounded):
            if wound.who.id == victim:
                self.rows[KO if wound.row is None else wound.row] += chance
        self.down += chance * trial.play.encounter[victim].down


@dataclass
class Blow:
    results: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    harm: defaultdict[int, Harm] = field(default_factory=lambda: defaultdict(Harm))
    """By victim, the target first."""


def skip_to(play: PyratesPlay, actor: Pirate, command: str) -> list[str]:
    left = [plans.command_for(action) for action in actor.plan[actor.tried :]]
    if command not in left[1:] or left[0] == command:
        return []
    actor.tried += left.index(command)
    return ["This assumes that the plan's earlier actions succeed."]


def blow(attempt: Attempt) -> Blow:
    struck = attempt.sample().events(Struck)
    if struck and len(struck[0].defences) > 1:
        return _Crowd(attempt, struck[0]).blow()
    odds = Blow()
    for chance, trial in attempt.every_way():
        odds.results[_result(trial)] += chance
        odds.harm[attempt.target].add(chance, trial, attempt.target)
    return odds


def _result(trial: Trial) -> str:
    if trial.events(Wounded):
        return HIT
    if trial.events(Misfired):
        return MISFIRE
    if struck := trial.events(Struck):
        return TIE if struck[0].attack.total == struck[0].defences[0].total else BLOCKED
    return DODGED if trial.events(Dodged) else MISS


class _Crowd:
    """A blow among several, where trying every throw would take 11 times longer for each of them.

    Given the attacker's throw the defences are independent, so each victim is taken alone: the others
    throw whatever lets the blow reach that one, weighted by the chance that they do.
    """

    def __init__(self, attempt: Attempt, struck: Struck) -> None:
        self.attempt, self.throws, self.sweep = attempt, attempt.throws, bool(struck.sweep)
        lead = total_of(struck.attack.terms)
        self.leads = {roll.who.id: lead - total_of(roll.terms) for roll in struck.defences}
        # The default victim is the target if beaten, else the first beaten.
        self.victims = sorted(self.leads, key=lambda one: one != attempt.target)

    def blow(self) -> Blow:
        odds = Blow()
        for thrown, (chance, _) in self.throws.items():
            beaten = {one: self._chance(one, thrown, beaten=True) for one in self.victims}
            holds = {one: self._chance(one, thrown, beaten=False) for one in self.victims}
            target, *others = self.victims
            if self.sweep:
                hit = math.prod(beaten.values())
                results = {HIT: hit, BLOCKED: 1 - hit if any(holds.values()) else 0}
            else:
                rest = math.prod(holds[one] for one in others)
                another = 1 - rest if any(beaten[one] for one in others) else 0
                results = {HIT: beaten[target], OTHER: holds[target] * another, BLOCKED: holds[target] * rest}
            for result, share in results.items():
                odds.results[result] += chance * share
            for place, victim in enumerate(self.victims[:MOST_VICTIMS]):
                if self.sweep:
                    reach = math.prod(beaten[one] for one in self.victims if one != victim)
                else:
                    reach = math.prod(holds[one] for one in self.victims[:place])
                self._wound(odds.harm[victim], victim, thrown, chance * reach)
        return odds

    def _chance(self, defender: int, thrown: int, *, beaten: bool) -> float:
        total = thrown + self.leads[defender]
        return sum(throw.chance for reply, throw in self.throws.items() if (total > reply) == beaten)

    def _wound(self, harm: Harm, victim: int, thrown: int, weight: float) -> None:
        aside = min(self.throws) if self.sweep else max(self.throws)
        for reply, (chance, _) in self.throws.items():
            if not weight or thrown + self.leads[victim] <= reply:
                return
            sums = [thrown, *(reply if one == victim else aside for one in self.leads)]
            trial = self.attempt.run(sums, then=aside)
            if any(event.roll.who.id == victim for event in trial.events(HealthRolled)):
                for health, throw in self.throws.items():
                    harm.add(weight * chance * throw.chance, self.attempt.run(sums, then=health), victim)
            else:
                harm.add(weight * chance, trial, victim)


def answer(attempt: Attempt) -> Odds:
    from bot.odds import chart  # Pillow stays out of the bot's own process

    sample, odds = attempt.sample(), blow(attempt)
    encounter = sample.play.encounter
    actor, target = encounter[attempt.actor], encounter[attempt.target]
    crowd = next((len(one.defences) for one in sample.events(Struck)), 1)
    sweep = attempt.options.get("sweep")
    title = f"{actor.name} {'shoots' if attempt.command == 'shoot' else 'attacks'} {target.name}"
    if sweep:
        title = f"{actor.name} sweeps {sweep} at {crowd}"
    results = [(one, settled(odds.results[one])) for one in RESULTS if odds.results[one] or one == HIT]
    lines = [f"**{escape(title)}: {percent(results[0][1])} to hit**", *_sums(sample, odds), ""]
    lines.append(shares(results))
    for victim, harm in odds.harm.items():
        wounds = [one for one in [*zip(WOUNDS, harm.rows, strict=True), ("down", harm.down)] if one[1]]
        lines.append(f"To {escape(encounter[victim].name)}: {shares(wounds) or 'no wound'}")
    if crowd > MOST_VICTIMS:
        lines.append(f"Wounds are shown for {MOST_VICTIMS} of the {crowd} opponents.")
    lines += ["", "Exact, if each defender uses their usual defence."]
    if crowd > 1 and not sweep:
        lines[-1] += " The wound goes to the target if beaten, else to the first who is."
    panels = [chart.rows(title, [chart.Bar(label, chance, label == HIT) for label, chance in results])]
    harm = odds.harm[attempt.target]
    if wounded := [chart.Bar(row, settled(p)) for row, p in zip(WOUNDS, harm.rows, strict=True) if p]:
        down = f"Goes down: {percent(settled(harm.down))}"
        panels.append(chart.rows(f"Wound to {target.name}", wounded, subtitle=down))
    return Odds(lines, chart.stack(panels), f"{title}. {shares(results)}.")


def _sums(sample: Trial, odds: Blow) -> list[str]:
    rolls: list[Roll] = [event.roll for event in sample.events(Misfired) if not event.powder]
    notes = []
    for struck in sample.events(Struck):
        rolls += [struck.attack, *(roll for roll in struck.defences if roll.who.id in odds.harm)]
        notes.append(f"Weapon: {escape(struck.weapon)}")
    for shot in sample.events(Shot):
        rolls += [shot.roll, *(dodge.roll for dodge in sample.events(Dodged) if dodge.roll)]
        hurdles = " · ".join(f"{term.label}\xa0{term.value}" for term in shot.terms)
        notes.append(f"Weapon: {escape(shot.gun)}. Difficulty **{shot.difficulty}**: {hurdles}")
    return [*map(modifiers, rolls), *notes]
