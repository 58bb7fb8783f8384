"""Fudge, as the rest of the bot sees it."""

from bot.rules.events import Term, Who, nonzero
from bot.rules.fudge import exchange, rulings, sheet, stunts
from bot.rules.fudge.events import FudgeInitiative, Mustered
from bot.rules.fudge.fighter import Fighter
from bot.rules.fudge.house import BONUS_CAP, FREE_STUNTS
from bot.rules.fudge.modifiers import STANCE_ROLL, FudgePlay, skill_term
from bot.rules.fudge.rewards import RewardPrompt
from bot.rules.fudge.sheet import FudgeSheet
from bot.rules.game import Command, Game, Manner, Move, NoOptions
from bot.rules.play import Die
from bot.rules.state import Encounter


class FudgeEncounter(Encounter[Fighter, exchange.StancePrompt | RewardPrompt], tag="fudge"):
    pass


class Fudge(Game[Fighter]):
    key = "fudge"
    title = "Fudge"
    house_rules = (BONUS_CAP, FREE_STUNTS)
    common_skills = sheet.LADDER
    bestiary = {
        "Town Watchman": "Halberd Fair, boxes 2",
        "Tavern Tough": "Brawling Mediocre, unarmed, brawler, boxes 1, mook",
        "Hired Blade": "Fencing Good, Acrobatics Fair, rapier, aggressive",
        "Fencing Master": "Fencing Superb, Acrobatics Good, rapier, favors 1",
        "Hulking Henchman": "Brawling Good, boxes 5, ignores 1, unarmed, brawler",
    }
    has_contests = True
    initiative_event = FudgeInitiative
    encounter_type = FudgeEncounter
    combatant_type = Fighter
    commands = {
        "attack": Command(exchange.attack, exchange.Attack, Manner.ATTACK),
        "defend": Command(exchange.defend, exchange.Defend, Manner.ANSWER),
        "stance": Command(exchange.take_stance, exchange.Stance, Manner.DECLARE),
        "stunt": Command(stunts.stunt, stunts.Stunt, Manner.JOINING),
        "check": Command(stunts.check, stunts.Check, Manner.ANYWHERE),
        "wound": Command(rulings.wound, rulings.Amount, Manner.TEND),
        "set": Command(rulings.adjust, rulings.Adjustment, Manner.OVERRULE),
        "favor spend": Command(rulings.spend_favor, NoOptions, Manner.ANYWHERE),
        "favor grant": Command(rulings.grant_favor, rulings.Amount, Manner.BESTOW),
    }

    def throw(self, die: Die) -> list[int]:
        return [die(3) - 2 for _ in range(4)]

    def claims(self, text: str) -> bool:
        return sheet.claims(text)

    def read_sheet(self, text: str, base: FudgeSheet | None = None) -> FudgeSheet:
        return sheet.read_sheet(text, base)

    def create(self, name: str, sheet: FudgeSheet) -> Fighter:
        return Fighter.fresh(name, sheet)

    def muster(
        self, play: FudgePlay, name: str, sheet: FudgeSheet, count: int, *, hidden: bool
    ) -> list[Fighter]:
        group = Fighter.fresh(name, sheet, count)
        play.tell(Mustered(Who(0, name, hidden=hidden), count, group.size, sheet.mook))
        return [group]

    def initiative_terms(self, play: FudgePlay, combatant: Fighter, skill: str | None) -> list[Term]:
        return [skill_term(play, combatant, skill), *nonzero(Term("wounds", combatant.penalty))]

    def attacks(self, play: FudgePlay, combatant: Fighter) -> list[Move]:
        others = [] if combatant.committed else [one for one in STANCE_ROLL if one != combatant.stance]
        moves = [Move("usual", combatant.stance.capitalize(), "attack", aimed=True)]
        moves += [Move(one, one.capitalize(), "attack", {"stance": one}, aimed=True) for one in others]
        if not combatant.committed and any(
            one.group for one in play.encounter.standing() if one is not combatant
        ):
            moves += [
                Move(f"spread{n}", f"Hit {n} of a group", "attack", {"spread": n}, aimed=True) for n in (2, 3)
            ]
        return moves

    def stunts(self, play: FudgePlay, combatant: Fighter) -> list[Move]:
        if combatant.down:
            return [Move("favor", "Spend a Favor", "favor spend")]
        nimble = combatant.sheet.skill("Acrobatics")
        roll = {"skill": nimble.name} if nimble else {"difficulty": "Fair"}
        quick = [
            Move("quick", "Quick trick: +1", "stunt", {"description": "a quick trick"}),
            Move("risky", "Roll for it: +2", "stunt", {"description": "a daring move", **roll}),
        ]
        return [
            *(quick if stunts.has_free_stunt(play, combatant) else []),
            Move("setup", "Spend the round: +2", "stunt", {"description": "setting a trap", "setup": True}),
            Move(
                "grand",
                "Spend it and roll: +3",
                "stunt",
                {"description": "a grand gesture", "setup": True, **roll},
            ),
        ]

    def autopilot(self, play: FudgePlay, combatant: Fighter, foes: list[Fighter]) -> Move | None:
        foe = next((one for one in foes if one.id not in combatant.met), None)
        return self.attacks(play, combatant)[0].at(foe) if foe else None
