"""What Pyrates' prompts share, and `/defend` (P4)."""

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules.pyrates import plans
from bot.rules.pyrates.events import Deferred
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.skills import Defence, ability
from bot.rules.state import Prompt


class Defend(Struct):
    skill: str | None = None
    attribute: str | None = None
    mod: int = 0
    first: str | None = None


class ActionPrompt(Prompt, kw_only=True):
    """A pause in the middle of someone's action."""

    @property
    def holds_turn(self) -> bool:
        return True

    def lapse(self, play: PyratesPlay) -> None:
        plans.finish(play, play.encounter[self.attacker], success=False)


class DefencePrompt(ActionPrompt, kw_only=True):
    """Its choices' keys are skills."""

    def defend(self, play: PyratesPlay, pirate: Pirate, defence: Defence) -> None:
        raise NotImplementedError

    def answer(self, play: PyratesPlay, combatant: Pirate, key: str) -> None:
        self.defend(play, combatant, Defence.using(combatant, key))


def defend(play: PyratesPlay, pirate: Pirate, options: Defend) -> None:
    if options.first is not None:
        if options.skill or options.attribute or options.mod:
            raise Refusal("first only puts your turn off. Choose the defence when the attack comes.")
        _put_turn_off(play, pirate, play.encounter.find(options.first))
        return
    prompt = play.encounter.prompt_for(pirate)
    if not isinstance(prompt, DefencePrompt) or pirate.id not in prompt.waiting:
        raise Refusal(
            f"No attack is waiting for {pirate.name} to defend. To let someone go first, use first:."
        )
    terms = ability(pirate, options.skill or prompt.default(play, pirate), options.attribute)
    prompt.defend(play, pirate, Defence(terms, options.mod))


def could_wait_for(play: PyratesPlay, pirate: Pirate) -> list[Pirate]:
    order = play.encounter.order()
    return [one for one in order[order.index(pirate) + 1 :] if not one.down and not one.acted]


def _put_turn_off(play: PyratesPlay, pirate: Pirate, other: Pirate) -> None:
    play.require_standing(pirate)
    if pirate.acted or play.encounter.has_begun(pirate):
        raise Refusal(
            f"{pirate.name}'s turn has already begun this round. Choose to defend first next round."
        )
    if pirate.has_deferred:
        raise Refusal(
            f"{pirate.name} has already put their turn off once this round. Act, or pass with /next."
        )
    if other not in could_wait_for(play, pirate):
        raise Refusal(f"Name someone who is standing, lower in the order than {pirate.name}, and yet to act.")
    pirate.waits_for, pirate.has_deferred = other.id, True
    play.tell(Deferred(pirate.who, other.who))
