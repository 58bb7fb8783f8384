"""P7 and P8: shooting, and loading."""

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import Term, nonzero, total_of
from bot.rules.pyrates import damage, plans, tables
from bot.rules.pyrates.events import Dodged, Gun, Misfired, PowderHeld, Reloaded, Shot
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.prompts import DefencePrompt
from bot.rules.pyrates.skills import Defence, ability, burdens
from bot.rules.state import Choice

VISIBILITY_IN = {"normal": "clear", "dark": "poor", "pitch black": "very poor"}
IGNORE = "ignore"


class Shoot(Struct):
    target: int
    weapon: str | None = None
    range: str = "short"
    cover: str = "none"
    visibility: str | None = None
    under_fire: bool = False
    unaware: bool = False
    powder: str = "dry"
    difficulty: int | None = None
    mod: int = 0


class Reload(Struct):
    weapon: str | None = None


def _guns(pirate: Pirate, text: str | None) -> list[Gun]:
    if pirate.disarmed:
        raise Refusal(f"{pirate.name} is disarmed, and has only fists. Use /attack.")
    if not pirate.guns:
        raise Refusal(f"{pirate.name} has no gun. Add a pistol or musket to the sheet, or use /attack.")
    if text is None:
        return pirate.guns
    weapon = damage.weapon_of(pirate, text)
    if not weapon.is_gun:
        raise Refusal(f"That is no gun: {weapon.name}. Name a pistol or musket, or leave weapon out.")
    return [gun for gun in pirate.guns if gun.name == weapon.name]


def _difficulty_terms(play: PyratesPlay, options: Shoot) -> list[Term]:
    base = (
        play.rule(tables.SHOT)
        if options.difficulty is None
        else limits.within("difficulty", options.difficulty)
    )
    visibility = options.visibility or VISIBILITY_IN[play.encounter.light]
    added = [
        (f"{options.range} range", tables.RANGE.get(options.range)),
        (f"{options.cover} cover", tables.COVER.get(options.cover)),
        (f"{visibility} visibility", tables.VISIBILITY.get(visibility)),
        ("under fire", tables.UNDER_FIRE if options.under_fire else None),
    ]
    return [Term("base", base), *nonzero(*(Term(label, play.rule(rule)) for label, rule in added if rule))]


def shoot(play: PyratesPlay, shooter: Pirate, options: Shoot) -> None:
    target = play.encounter[options.target]
    plans.require_next(play, shooter, "shoot")
    play.require_other(shooter, target)
    play.require_free(target)
    gun = next((gun for gun in _guns(shooter, options.weapon) if gun.loaded), None)
    if gun is None:
        raise Refusal(f"{shooter.name} has no such gun loaded. /reload, or /attack with it as a club.")
    hurdles = _difficulty_terms(play, options)
    terms = [
        *ability(shooter, "Firearms"),
        *plans.attempt(play, shooter),
        *nonzero(Term("stunt", shooter.bonus)),
    ]
    gun.loaded, shooter.bonus = False, 0
    play.tell(shooter.status())
    if not _powder_catches(play, shooter, gun, options.powder):
        plans.finish(play, shooter, success=False)
        return
    roll = play.roll(shooter, terms + burdens(shooter, options.mod))
    difficulty = total_of(hurdles)
    misfired = roll.total < tables.MISFIRE_UNDER
    play.tell(
        Misfired(roll, gun.name)
        if misfired
        else Shot(roll, target.who, gun.name, hurdles, difficulty, on_target=roll.total >= difficulty)
    )
    if misfired or roll.total < difficulty:
        plans.finish(play, shooter, success=False)
        return
    shot = ShotPrompt(
        id=play.new_id(),
        attacker=shooter.id,
        defenders=[target.id],
        waiting=[target.id],
        total=roll.total,
        difficulty=difficulty,
        force=damage.force_of(play, shooter, damage.weapon_of(shooter, gun.name)),
    )
    play.encounter.prompts.append(shot)
    if options.unaware or not target.is_asked:
        shot.answer(play, target, IGNORE if options.unaware else "Dodge")


def _powder_catches(play: PyratesPlay, shooter: Pirate, gun: Gun, powder: str) -> bool:
    if powder not in tables.POWDER:
        return True
    roll, limit = play.roll(shooter, []), play.rule(tables.POWDER[powder])
    play.tell(
        PowderHeld(roll, powder, limit) if roll.total > limit else Misfired(roll, gun.name, powder, limit)
    )
    return roll.total > limit


class ShotPrompt(DefencePrompt, kw_only=True):
    total: int
    difficulty: int
    force: list[Term]

    def question(self, play: PyratesPlay) -> str:
        return f"dodge it (you need {self.total}), or ignore it?"

    def choices(self, play: PyratesPlay) -> list[Choice]:
        return [Choice("Dodge", "Dodge"), Choice(IGNORE, "Ignore")]

    def default(self, play: PyratesPlay, combatant: Pirate) -> str:
        return "Dodge"

    def answer(self, play: PyratesPlay, combatant: Pirate, key: str) -> None:
        self.defend(play, combatant, None if key == IGNORE else Defence.using(combatant, key))

    def defend(self, play: PyratesPlay, pirate: Pirate, defence: Defence | None) -> None:
        play.encounter.prompts.remove(self)
        shooter = play.encounter[self.attacker]
        roll = defence.roll(play, pirate) if defence else None
        hit = roll is None or self.total > roll.total
        play.tell(Dodged(shooter.who, pirate.who, self.total, roll, hit))
        if hit:
            margin = self.total - (max(self.difficulty, roll.total) if roll else self.difficulty)
            damage.strike(play, shooter, [(pirate, [Term("margin", margin), *self.force])])
        plans.finish(play, shooter, success=hit)


def reload(play: PyratesPlay, pirate: Pirate, options: Reload) -> None:
    plans.require_next(play, pirate, "reload")
    gun = next((gun for gun in _guns(pirate, options.weapon) if not gun.loaded), None)
    if gun is None:
        raise Refusal(f"{pirate.name} has nothing like that to reload: it is loaded. /shoot fires it.")
    plans.attempt(play, pirate)
    needed = play.rule(tables.LOADING[gun.name])
    progress = min(gun.progress + 1, needed)
    gun.loaded, gun.progress = progress == needed, progress % needed
    play.tell(Reloaded(pirate.who, gun.name, progress, needed), pirate.status())
    plans.finish(play, pirate, success=True)
