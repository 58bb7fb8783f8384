"""Pyrates, as the rest of the bot sees it."""

from copy import deepcopy

from bot.rules.events import Term, nonzero
from bot.rules.game import Command, Game, Manner, Move, NoOptions
from bot.rules.names import clean_name, serial_number
from bot.rules.play import Die
from bot.rules.pyrates import guns, melee, moves, plans, prompts, rulings, sheet, stunts, tables
from bot.rules.pyrates.events import PyratesInitiative
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.sheet import PirateSheet
from bot.rules.pyrates.skills import ability
from bot.rules.state import Encounter


class PyratesEncounter(
    Encounter[Pirate, melee.BlowPrompt | melee.VictimPrompt | guns.ShotPrompt], tag="pyrates"
):
    pass


class Pyrates(Game[Pirate]):
    key = "pyrates"
    title = "Pyrates"
    house_rules = tables.HOUSE_RULES
    common_skills = tuple(tables.SKILLS)
    bestiary = {
        "Deck Swab": "Melee 2, club, mook",
        "Royal Marine": "Melee 3, Firearms 4, cutlass, musket",
        "Topman": "Agility 6, Melee 2, Firearms 4, Dodge 3, knife, musket",
        "Burly Bosun": "Strength 6, Health 6, Melee 4, axe",
        "Navy Captain": "Dexterity 6, Will 6, Melee 5, Firearms 3, rapier, pistol x2, initiative +1",
    }
    initiative_event = PyratesInitiative
    encounter_type = PyratesEncounter
    combatant_type = Pirate
    commands = {
        "attack": Command(melee.attack, melee.Attack, Manner.ATTACK),
        "defend": Command(prompts.defend, prompts.Defend, Manner.ANSWER),
        "stunt": Command(stunts.stunt, stunts.Stunt, Manner.JOINING),
        "check": Command(stunts.check, stunts.Check, Manner.ANYWHERE),
        "wound": Command(rulings.wound, rulings.Injury, Manner.TEND),
        "set": Command(rulings.adjust, rulings.Adjustment, Manner.OVERRULE),
        "plan": Command(plans.announce, plans.Plan, Manner.JOINING),
        "no roll": Command(plans.no_roll, NoOptions, Manner.SEATED),
        "give up": Command(plans.give_up, NoOptions, Manner.SEATED),
        "shoot": Command(guns.shoot, guns.Shoot, Manner.JOINING),
        "reload": Command(guns.reload, guns.Reload, Manner.SEATED),
    }

    def throw(self, die: Die) -> list[int]:
        return [die(6), die(6)]

    def claims(self, text: str) -> bool:
        return sheet.claims(text)

    def read_sheet(self, text: str, base: PirateSheet | None = None) -> PirateSheet:
        return sheet.read_sheet(text, base)

    def create(self, name: str, sheet: PirateSheet) -> Pirate:
        pirate = Pirate(id=0, name=name, sheet=sheet)
        pirate.refit(sheet)
        return pirate

    def muster(
        self, play: PyratesPlay, name: str, sheet: PirateSheet, count: int, *, hidden: bool
    ) -> list[Pirate]:
        last = max((serial_number(one.name, name) or 0 for one in play.encounter.combatants), default=0)
        names = (clean_name(f"{name} {last + n}", "A name with its number") for n in range(1, count + 1))
        return [self.create(numbered, deepcopy(sheet)) for numbered in names]

    def initiative_terms(self, play: PyratesPlay, combatant: Pirate, skill: str | None) -> list[Term]:
        tactics = nonzero(Term("initiative", combatant.sheet.initiative), Term("wounds", combatant.felt))
        return ability(combatant, skill or "Melee", "Dexterity") + tactics

    def initiative_rerolled(self, play: PyratesPlay) -> None:
        for one in play.encounter.combatants:
            one.waits_for = None

    def order_binds(self, play: PyratesPlay) -> bool:
        return not play.rule(tables.FREE_ORDER) and any(one.initiative for one in play.encounter.combatants)

    def settle(self, play: PyratesPlay) -> None:
        encounter = play.encounter
        for one in encounter.combatants:
            if one.down and one.tried:
                one.end_turn(encounter.round)
            elif one.down:
                # Nothing was tried, so one who is healed this round still has their turn.
                one.plan = []
            if one.holding_back and all(
                other.id != one.waits_for for other in prompts.could_wait_for(play, one)
            ):
                one.waits_for = None
        if turn := encounter.turn():
            turn.recover_level(encounter.round)

    def attacks(self, play: PyratesPlay, combatant: Pirate) -> list[Move]:
        return moves.for_this_step(combatant, moves.attacks(play, combatant))

    def stunts(self, play: PyratesPlay, combatant: Pirate) -> list[Move]:
        return moves.for_this_step(combatant, moves.stunts(play, combatant))

    def next_steps(self, play: PyratesPlay, combatant: Pirate) -> list[Move]:
        return moves.for_this_step(combatant, moves.next_steps(combatant))

    def autopilot(self, play: PyratesPlay, combatant: Pirate, foes: list[Pirate]) -> Move | None:
        return moves.autopilot(play, combatant, foes)
