"""P10 and P11: weapons, the damage they do, and staying conscious."""

from bot.refusal import Refusal
from bot.rules.events import Term, nonzero, total_of
from bot.rules.names import listed, match, quoted, suggestion
from bot.rules.pyrates import wounds
from bot.rules.pyrates.events import HealthRolled, Wounded
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.sheet import Weapon
from bot.rules.pyrates.skills import burdens
from bot.rules.pyrates.tables import (
    DAMAGE,
    HURT,
    INCAPACITATED,
    KO,
    LEAST_DAMAGE,
    SCRATCH,
    SUCCESS,
    USUAL_ATTRIBUTE,
)

FISTS = Weapon("fists")
CLUB = Weapon("club")


def weapon_of(pirate: Pirate, text: str | None) -> Weapon:
    held = pirate.sheet.weapons
    if text is None:
        return FISTS if pirate.disarmed else next((weapon for weapon in held if not weapon.is_gun), FISTS)
    choices = {weapon.name: weapon for weapon in [FISTS, *held]}
    weapon = match(text, choices)
    if weapon is None:
        way_out = suggestion(text, choices, f"Use {listed(choices, 'or')}.")
        raise Refusal(f"{pirate.name} has no {quoted(text)} on their sheet. {way_out}")
    if pirate.disarmed and weapon.name != FISTS.name:
        raise Refusal(f"{pirate.name} is disarmed, and has only fists. Leave weapon out.")
    return weapon


def force_of(play: PyratesPlay, pirate: Pirate, weapon: Weapon) -> list[Term]:
    """What is added to the margin. A gun here is one that is fired."""
    damage = play.rule(DAMAGE[weapon.name]) if weapon.damage is None else weapon.damage
    strength = 0 if weapon.is_gun else pirate.sheet.attribute("Strength") - USUAL_ATTRIBUTE
    return [Term(weapon.name, damage), *nonzero(Term("Strength", strength))]


def level_of(play: PyratesPlay, damage: int) -> int:
    reached = [level for level, rule in enumerate(LEAST_DAMAGE.values(), HURT) if damage >= play.rule(rule)]
    return max(reached, default=SCRATCH)


def strike(play: PyratesPlay, attacker: Pirate, blows: list[tuple[Pirate, list[Term]]]) -> None:
    for victim, terms in blows:
        damage = max(1, total_of(terms))
        mark(play, victim, Wounded(victim.who, level_of(play, damage), None, damage, terms, attacker.who))
    take_stock(play, [victim for victim, _ in blows])


def mark(play: PyratesPlay, victim: Pirate, wound: Wounded) -> None:
    wound.row = wounds.row_for(victim.wounds, wound.dealt_as)
    if wound.row is not None:
        victim.wounds.append(wounds.Wound(wound.row, wound.dealt_as))
    if wound.row is None or wound.row >= (HURT if victim.sheet.mook else KO):
        wound.felled, victim.down = not victim.down, True
    play.tell(wound)


def take_stock(play: PyratesPlay, victims: list[Pirate]) -> None:
    """After an action's other dice come the Health rolls."""
    for victim in play.encounter.in_order([one.id for one in victims]) if play.in_fight else victims:
        if not victim.down and wounds.worst_row(victim.wounds) == INCAPACITATED:
            terms = [Term(name, victim.sheet.attribute(name)) for name in ("Health", "Will")]
            roll = play.roll(victim, terms + burdens(victim))
            victim.down = roll.total < SUCCESS
            if not victim.down:
                victim.feel_wounds()
            play.tell(HealthRolled(roll, success=not victim.down))
        if not play.in_fight:
            victim.feel_wounds()
    play.tell(*(victim.status() for victim in victims))
