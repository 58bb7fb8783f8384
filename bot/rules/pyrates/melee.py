"""P4-P6: the exchange of blows, sweeps, and the pistol at close quarters."""

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules.events import Term, nonzero, total_of
from bot.rules.names import fold
from bot.rules.pyrates import damage, plans
from bot.rules.pyrates.events import Braced, Misfired, Struck, Swung
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.prompts import ActionPrompt, DefencePrompt
from bot.rules.pyrates.skills import Defence, ability, better_defence, burdens
from bot.rules.pyrates.tables import MISFIRE_UNDER, SWEEP_ABSORB, WOUNDS
from bot.rules.roster import engage
from bot.rules.state import Choice


class Attack(Struct):
    target: int
    skill: str | None = None
    attribute: str | None = None
    mod: int = 0
    weapon: str | None = None
    sweep: str | None = None


def attack(play: PyratesPlay, attacker: Pirate, options: Attack) -> None:
    encounter = play.encounter
    target = encounter[options.target]
    plans.require_next(play, attacker, "attack")
    play.require_other(attacker, target)
    weapon = damage.weapon_of(attacker, options.weapon)
    fires = weapon.name == "pistol" and bool(attacker.loaded("pistol"))
    clubbed = weapon.name if weapon.is_gun and not fires else None
    terms = ability(attacker, options.skill or "Melee", options.attribute)
    if fires and options.sweep:
        raise Refusal("A pistol shot cannot sweep. Leave out sweep, or use another weapon.")
    if fires and fold(terms[-1].label).startswith("firearms"):
        raise Refusal("At close quarters a pistol is fired with Melee. Leave skill out, or use /shoot.")
    engage(attacker, target)
    defenders = [target] if fires else encounter.in_order([one.id for one in encounter.opponents(attacker)])
    if options.sweep and len(defenders) < 2:
        raise Refusal(f"A sweep needs two opponents, and {attacker.name} has one. Leave sweep out.")
    for defender in defenders:
        play.require_free(defender)
    blow = BlowPrompt(
        id=play.new_id(),
        attacker=attacker.id,
        defenders=[one.id for one in defenders],
        waiting=[one.id for one in defenders if one.is_asked],
        target=target.id,
        ability=terms,
        mod=options.mod,
        force=damage.force_of(play, attacker, damage.CLUB if clubbed else weapon),
        fires=fires,
        sweep=options.sweep,
        clubbed=clubbed,
    )
    encounter.prompts.append(blow)
    if blow.waiting:
        play.tell(Swung(attacker.who, [one.who for one in defenders], blow.weapon, options.sweep, clubbed))
    else:
        blow.resolve(play)


class BlowPrompt(DefencePrompt, kw_only=True):
    """An attack that is not rolled until every defender has answered."""

    target: int
    ability: list[Term]
    force: list[Term]
    mod: int = 0
    fires: bool = False
    sweep: str | None = None
    clubbed: str | None = None
    answers: dict[int, Defence] = {}

    @property
    def weapon(self) -> str:
        return self.force[0].label

    def question(self, play: PyratesPlay) -> str:
        return "how do you defend? /defend takes any other skill."

    def choices(self, play: PyratesPlay) -> list[Choice]:
        if self.fires:
            return [Choice("Melee", "Knock aside")]
        return [Choice("Melee", "Parry"), Choice("Dodge", "Dodge")]

    def default(self, play: PyratesPlay, combatant: Pirate) -> str:
        return "Melee" if self.fires else better_defence(combatant)

    def defend(self, play: PyratesPlay, pirate: Pirate, defence: Defence) -> None:
        self.answers[pirate.id] = defence
        self.waiting.remove(pirate.id)
        if self.waiting:
            play.tell(Braced(pirate.who, defence.ability[-1].label))
        else:
            self.resolve(play)

    def drop(self, play: PyratesPlay, gone: set[int]) -> bool:
        self.answers = {one: defence for one, defence in self.answers.items() if one not in gone}
        still_on = super().drop(play, gone)
        if still_on and not self.waiting:
            self.resolve(play)
        return still_on

    def lapse(self, play: PyratesPlay) -> None:
        """Nothing was rolled, so it costs nothing."""

    def resolve(self, play: PyratesPlay) -> None:
        encounter = play.encounter
        encounter.prompts.remove(self)
        attacker, defenders = encounter[self.attacker], encounter.in_order(self.defenders)
        self._check_weapon(play, attacker)
        terms = [*self.ability, *plans.attempt(play, attacker), *nonzero(Term("stunt", attacker.bonus))]
        roll = play.roll(attacker, terms + burdens(attacker, self.mod))
        attacker.bonus = 0
        if self.fires:
            attacker.loaded("pistol")[0].loaded = False
            if roll.total < MISFIRE_UNDER:
                play.tell(Misfired(roll, "pistol"), attacker.status())
                plans.finish(play, attacker, success=False)
                return
        defences = [
            (self.answers.get(one.id) or Defence.using(one, self.default(play, one))).roll(play, one)
            for one in defenders
        ]
        margins = {reply.who.id: roll.total - reply.total for reply in defences if roll.total > reply.total}
        beaten = [one for one in defenders if one.id in margins]
        play.tell(Struck(roll, defences, [one.who for one in beaten], self.weapon, self.sweep, self.clubbed))
        play.tell(*(one.status() for one in [attacker, *defenders]))
        if self.sweep:
            _wound(play, attacker, self._swept(play, defenders, margins))
        elif len(beaten) > 1:
            self._ask_whom(play, margins)
        else:
            _wound(play, attacker, [(one, [Term("margin", margins[one.id]), *self.force]) for one in beaten])

    def _check_weapon(self, play: PyratesPlay, attacker: Pirate) -> None:
        """A GM may have disarmed the attacker, or emptied the pistol, while the defenders thought."""
        if attacker.disarmed:
            self.fires, self.clubbed, self.force = False, None, damage.force_of(play, attacker, damage.FISTS)
        elif self.fires and not attacker.loaded("pistol"):
            self.fires, self.clubbed = False, "pistol"
            self.force = damage.force_of(play, attacker, damage.CLUB)

    def _swept(
        self, play: PyratesPlay, defenders: list[Pirate], margins: dict[int, int]
    ) -> list[tuple[Pirate, list[Term]]]:
        if len(margins) < len(defenders):
            return []
        absorb = play.rule(SWEEP_ABSORB)
        return [
            (
                one,
                [Term("margin", margins[one.id]), *self.force, *nonzero(Term("soaked up", -absorb * passed))],
            )
            for passed, one in enumerate(defenders if self.sweep == "left" else reversed(defenders))
        ]

    def _ask_whom(self, play: PyratesPlay, margins: dict[int, int]) -> None:
        play.encounter.prompts.append(
            VictimPrompt(
                id=play.new_id(),
                attacker=self.attacker,
                defenders=self.defenders,
                waiting=[self.attacker],
                target=self.target,
                margins=margins,
                force=self.force,
            )
        )


def _wound(play: PyratesPlay, attacker: Pirate, blows: list[tuple[Pirate, list[Term]]]) -> None:
    damage.strike(play, attacker, blows)
    plans.finish(play, attacker, success=bool(blows))


class VictimPrompt(ActionPrompt, kw_only=True):
    """P5: which one of those beaten to wound."""

    target: int
    margins: dict[int, int]
    force: list[Term]

    def question(self, play: PyratesPlay) -> str:
        return "you can wound only one of them. Which?"

    def choices(self, play: PyratesPlay) -> list[Choice]:
        return [
            Choice(str(one.id), f"Wound {one.name}", f"({self._would_deal(play, one)})")
            for one in play.encounter.in_order(list(self.margins))
        ]

    def _would_deal(self, play: PyratesPlay, victim: Pirate) -> str:
        return WOUNDS[damage.level_of(play, self.margins[victim.id] + total_of(self.force))]

    def default(self, play: PyratesPlay, combatant: Pirate) -> str:
        return str(self.target) if self.target in self.margins else self.choices(play)[0].key

    def by_rule(self, play: PyratesPlay, combatant: Pirate) -> str:
        return str(max(self.margins, key=self.margins.__getitem__))

    def answer(self, play: PyratesPlay, combatant: Pirate, key: str) -> None:
        play.encounter.prompts.remove(self)
        _wound(
            play,
            combatant,
            [(play.encounter[int(key)], [Term("margin", self.margins[int(key)]), *self.force])],
        )

    def drop(self, play: PyratesPlay, gone: set[int]) -> bool:
        self.margins = {one: margin for one, margin in self.margins.items() if one not in gone}
        return super().drop(play, gone) and bool(self.margins)
