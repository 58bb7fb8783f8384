"""What `/odds` may ask about a fight, and who may hear the answer. Nothing here is saved or rolled."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.odds.attack import when_possible
from bot.odds.trial import Attempt, Scene
from bot.refusal import Refusal
from bot.rules.game import Options
from bot.rules.state import Combatant
from bot.service import casting
from bot.service.authority import require_gm
from bot.service.history import sees_secrets
from bot.service.sitting import Sitting


class AttackQuestion(NamedTuple):
    attempt: Attempt
    notes: list[str]
    secret: bool


async def about_attack(
    sitting: Sitting, actor: str | None, target: str, shoot: bool | None, options: Options
) -> AttackQuestion:
    play = sitting.play
    command = "shoot" if (_needs_a_shot(sitting, options) if shoot is None else shoot) else "attack"
    attacker = await casting.actor_for(sitting, actor, play.game.command(command).manner)
    foe = await casting.target_for(sitting, target)
    # Before the rules are tried, since even their refusals may tell something of a sheet.
    secret = _is_secret(sitting, [attacker, foe])
    attempt, notes = when_possible(Attempt(Scene.of(play), attacker.id, foe.id, command, options))
    rollers = {roll.who for roll in attempt.sample().play.encounter.rolls}
    secret |= _is_secret(sitting, (one for one in play.encounter.combatants if one.name in rollers))
    return AttackQuestion(attempt, notes, secret)


def _needs_a_shot(sitting: Sitting, options: Options) -> bool:
    """Whether some option, such as a range, belongs to a shot and not to an attack."""
    commands = sitting.table.game.commands
    if "shoot" not in commands:
        return False
    shot, attack = (set(commands[name].options.__struct_fields__) for name in ("shoot", "attack"))
    return not (shot - attack).isdisjoint(options)


def _is_secret(sitting: Sitting, involved: Iterable[Combatant]) -> bool:
    hidden = next((one for one in involved if one.hidden), None)
    if hidden and not sees_secrets(sitting):
        raise Refusal(f"{hidden.name}'s sheet is hidden, and the odds would give it away. Ask your GM.")
    return hidden is not None


def about_fight(sitting: Sitting) -> tuple[Scene, bool]:
    """The scene, and whether its odds are secret."""
    play = sitting.play
    require_gm(sitting, "ask how the fight will end")
    standing = play.encounter.standing()
    if len({one.is_npc for one in standing}) < 2:
        raise Refusal(
            "That needs a player's character and an NPC standing. Add one with /encounter add or /npc add."
        )
    return Scene.of(play), _is_secret(sitting, standing)
