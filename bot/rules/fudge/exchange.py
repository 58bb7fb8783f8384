"""F3, F6 and F11: the opposed roll, and the stances taken before it."""

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import Term
from bot.rules.fudge.events import Challenged, Exchanged, StanceTaken
from bot.rules.fudge.fighter import Fighter
from bot.rules.fudge.modifiers import STANCE_ROLL, FudgePlay, circumstances, exchange_terms, skill_term
from bot.rules.fudge.rewards import reward
from bot.rules.roster import engage
from bot.rules.state import Choice, Combatant, Prompt


class Attack(Struct):
    target: int
    skill: str | None = None
    mod: int = 0
    stance: str | None = None
    spread: int | None = None


class Defend(Struct):
    skill: str | None = None
    mod: int = 0
    stance: str | None = None


class Stance(Struct):
    stance: str
    spread: int | None = None


class Effort(Struct, array_like=True):
    """What one side brings to an exchange by choice."""

    skill: Term
    mod: int = 0


def attack(play: FudgePlay, attacker: Fighter, options: Attack) -> None:
    defender = play.encounter[options.target]
    if not attacker.heroic:
        require_up(play, attacker)
        play.require_ready(attacker)
    play.require_other(attacker, defender)
    play.require_free(defender)
    if defender.id in attacker.met and not attacker.heroic:
        raise Refusal(
            f"{attacker.name} and {defender.name} have had their exchange this round. "
            "Attack someone else, or pass with /next."
        )
    effort = Effort(skill_term(play, attacker, options.skill), options.mod)
    _declare(attacker, options.stance, options.spread, defender)
    if not attacker.heroic:
        engage(attacker, defender)
        if defender.is_asked and not defender.acted and defender.declared is None:
            ids = [defender.id]
            prompt = StancePrompt(
                id=play.new_id(), attacker=attacker.id, defenders=ids, waiting=ids[:], effort=effort
            )
            play.encounter.prompts.append(prompt)
            play.tell(Challenged(attacker.who, defender.who))
            return
    _exchange(play, attacker, effort, defender, Effort(skill_term(play, defender, None)))


def require_up(play: FudgePlay, fighter: Fighter) -> None:
    """For the moves that a Favor would allow."""
    if fighter.down and fighter.sheet.favors:
        raise Refusal(f"{fighter.name} is down. /favor spend buys one heroic move.")
    play.require_standing(fighter)


def _declare(fighter: Fighter, stance: str | None, spread: int | None, against: Fighter | None) -> None:
    if spread is not None:
        limits.within("spread", spread, 1, limits.MEMBERS)
        if against and spread > 1 and not against.group:
            raise Refusal(f"{against.name} is not a group, so there is only one to damage. Leave spread out.")
        if against and spread > len(against.standing):
            raise Refusal(f"Fewer than {spread} of {against.name} are standing. Ask for a smaller spread.")
    if fighter.committed and (stance not in (None, fighter.stance) or spread not in (None, fighter.spread)):
        raise Refusal(
            f"{fighter.name} has already rolled this round, so the stance ({fighter.stance}) "
            f"and spread ({fighter.spread}) are fixed until the next."
        )
    fighter.declared = stance or fighter.declared
    fighter.spread = spread or fighter.spread


def take_stance(play: FudgePlay, fighter: Fighter, options: Stance) -> None:
    if not fighter.heroic:
        play.require_standing(fighter)
    target = play.encounter.get(fighter.target)
    _declare(fighter, options.stance, options.spread, target or _largest_foe(play, fighter))
    if prompt := _asking(play, fighter):
        prompt.resolve(play, fighter, Defend())
    else:
        play.tell(StanceTaken(fighter.who, fighter.stance, fighter.spread))


def _largest_foe(play: FudgePlay, fighter: Fighter) -> Fighter | None:
    """With no target yet, a spread must at least suit somebody."""
    others = (one for one in play.encounter.standing() if one is not fighter)
    return max(others, key=lambda one: len(one.standing), default=None)


def defend(play: FudgePlay, fighter: Fighter, options: Defend) -> None:
    prompt = _asking(play, fighter)
    if prompt is None:
        raise Refusal(f"No attack is waiting for {fighter.name} to defend. /stance declares a stance ahead.")
    prompt.resolve(play, fighter, options)


def _asking(play: FudgePlay, fighter: Fighter) -> "StancePrompt | None":
    prompt = play.encounter.prompt_for(fighter)
    return prompt if isinstance(prompt, StancePrompt) and fighter.id in prompt.waiting else None


class StancePrompt(Prompt, kw_only=True):
    effort: Effort

    def leaves_free(self, combatant: Combatant) -> bool:
        return combatant.id in self.waiting

    def question(self, play: FudgePlay) -> str:
        return "choose a stance. Aggressive is −1 to roll and +1 to the reward; defensive is the reverse."

    def choices(self, play: FudgePlay) -> list[Choice]:
        return [Choice(stance, stance.capitalize()) for stance in STANCE_ROLL]

    def default(self, play: FudgePlay, combatant: Fighter) -> str:
        return combatant.stance

    def answer(self, play: FudgePlay, combatant: Fighter, key: str) -> None:
        self.resolve(play, combatant, Defend(stance=key))

    def resolve(self, play: FudgePlay, defender: Fighter, options: Defend) -> None:
        effort = Effort(skill_term(play, defender, options.skill), options.mod)
        _declare(defender, options.stance, None, None)
        play.encounter.prompts.remove(self)
        _exchange(play, play.encounter[self.attacker], self.effort, defender, effort)


def _exchange(play: FudgePlay, attacker: Fighter, thrust: Effort, defender: Fighter, parry: Effort) -> None:
    heroic = attacker.heroic
    sides = [(attacker, thrust, defender), (defender, parry, attacker)]
    striking = [attacker] if heroic else [one for one, _, other in sides if _is_striking(one, other)]
    rolls = []
    for one, effort, other in sides:
        terms = exchange_terms(play, one, other, striking=one in striking)
        rolls.append(play.roll(one, [effort.skill, *terms, *circumstances(play, one, effort.mod)]))
    margin = rolls[0].total - rolls[1].total
    winner = attacker if margin > 0 else defender
    rolled_with = winner.whole_bonus

    for one, _, other in sides:
        one.declared, one.committed = one.stance, True
        one.met.append(other.id)
    for one in striking:
        one.acted, one.heroic, one.bonus, one.stunt = True, False, 0, 0

    holding_off = [one.who for one in (attacker, defender) if one not in striking]
    play.tell(
        Exchanged(rolls[0], rolls[1], margin, holding_off, heroic), attacker.status(), defender.status()
    )
    if margin and winner in striking:
        reward(play, attacker, defender, margin, rolled_with)


def _is_striking(fighter: Fighter, other: Fighter) -> bool:
    return fighter.target == other.id and not fighter.acted
