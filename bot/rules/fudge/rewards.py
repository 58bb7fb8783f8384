"""F4: damage or bonus."""

from collections.abc import Callable
from functools import partial
from math import ceil

from bot.markup import signed
from bot.refusal import Refusal
from bot.rules.events import total_of
from bot.rules.fudge import tactics
from bot.rules.fudge.events import BonusTaken, Damaged, NothingGained
from bot.rules.fudge.fighter import Fighter
from bot.rules.fudge.house import BONUS_CAP
from bot.rules.fudge.modifiers import STANCE_ROLL, FudgePlay, circumstances, exchange_terms, skill_term
from bot.rules.state import Choice, Prompt


def deal(play: FudgePlay, victim: Fighter, damage: int, spread: int = 1) -> None:
    before = victim.most_hurt(spread)
    if not before:
        raise Refusal(f"None of {victim.name} is left standing to wound. /heal what:all raises them.")
    after = [one.hurt(damage, mook=victim.sheet.mook) for one in before]
    victim.change_most_hurt(after)
    pairs = list(zip(before, after, strict=True))
    doubled = sum(new.doubles > old.doubles for old, new in pairs)
    felled = sum(new.down and not old.down for old, new in pairs)
    play.tell(Damaged(victim.who, damage, len(after), doubled, felled, victim.group), victim.status())


def reward(play: FudgePlay, attacker: Fighter, defender: Fighter, margin: int, rolled_with: int) -> None:
    """Give the winner what they have won, asking only if there is a choice."""
    winner = attacker if margin > 0 else defender
    stance = -STANCE_ROLL[winner.stance]
    prize = RewardPrompt(
        id=play.new_id(),
        attacker=attacker.id,
        defenders=[defender.id],
        waiting=[winner.id],
        damage=max(0, 1 + rolled_with + stance),
        bonus=0 if winner.down else max(0, min(ceil(abs(margin) / 2), play.rule(BONUS_CAP)) + stance),
    )
    if prize.damage and prize.bonus:
        play.encounter.prompts.append(prize)
    elif prize.damage or prize.bonus:
        prize.take(play, "damage" if prize.damage else "bonus")
    else:
        play.tell(NothingGained(winner.who))


class RewardPrompt(Prompt, kw_only=True):
    damage: int
    bonus: int

    def sides(self, play: FudgePlay) -> tuple[Fighter, Fighter]:
        """The winner, then the loser."""
        attacker, defender = play.encounter[self.attacker], play.encounter[self.defenders[0]]
        return (attacker, defender) if attacker.id in self.waiting else (defender, attacker)

    def question(self, play: FudgePlay) -> str:
        return "deal damage now, or take a bonus on your next roll?"

    def choices(self, play: FudgePlay) -> list[Choice]:
        return [Choice("damage", "Damage", str(self.damage)), Choice("bonus", "Bonus", signed(self.bonus))]

    def default(self, play: FudgePlay, combatant: Fighter) -> str:
        return "damage"

    def answer(self, play: FudgePlay, combatant: Fighter, key: str) -> None:
        play.encounter.prompts.remove(self)
        self.take(play, key)

    def take(self, play: FudgePlay, key: str) -> None:
        winner, loser = self.sides(play)
        if key == "damage":
            deal(play, loser, self.damage, winner.spread)
        else:
            winner.bonus = self.bonus
            play.tell(BonusTaken(winner.who, self.bonus), winner.status())

    def by_rule(self, play: FudgePlay, combatant: Fighter) -> str:
        """Damage that doubles a box or fells; else a bonus above the damage; else damage."""
        loser = self.sides(play)[1]
        before = loser.most_hurt()[0]
        after = before.hurt(self.damage, mook=loser.sheet.mook)
        telling = after.down or after.doubles > before.doubles
        return "bonus" if not telling and self.bonus > self.damage else "damage"

    def puzzle(self, play: FudgePlay) -> Callable[[], dict[str, float]] | None:
        winner, loser = self.sides(play)
        opponents = play.encounter.opponents
        if winner.group or loser.group or opponents(winner) != [loser] or opponents(loser) != [winner]:
            return None
        edge = _steady_total(play, winner, loser) - _steady_total(play, loser, winner)
        duel = tactics.Duel(_duellist(winner), _duellist(loser), edge, play.rule(BONUS_CAP))
        if not duel.is_small:
            return None
        position = tactics.Position(winner.members[0], loser.members[0], loser.whole_bonus)
        return partial(tactics.chances, duel, position, self.damage, self.bonus)


def _duellist(fighter: Fighter) -> tactics.Duellist:
    sheet = fighter.sheet
    return tactics.Duellist(fighter.members[0].size, sheet.ignores, sheet.pain, sheet.mook)


def _steady_total(play: FudgePlay, fighter: Fighter, other: Fighter) -> int:
    """What they add to every roll, less what the solver works out for itself."""
    terms = [
        skill_term(play, fighter, None),
        *exchange_terms(play, fighter, other, striking=False),
        *circumstances(play, fighter, 0),
    ]
    wounds = fighter.members[0].penalty(fighter.sheet.ignores, fighter.sheet.pain)
    return total_of(terms) - STANCE_ROLL[fighter.stance] - wounds
