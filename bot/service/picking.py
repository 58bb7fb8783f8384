"""Whom a tracker button is pressed for, when it does not say."""

from bot.refusal import Refusal
from bot.rules.state import Combatant
from bot.service import casting
from bot.service.authority import controls, is_gm_over, require_control
from bot.service.sitting import Sitting


async def who_picks(
    sitting: Sitting, actor: int | None, *, needs_turn: bool
) -> tuple[Combatant, list[Combatant]]:
    """The one to act as, and the others that the presser might have meant."""
    play, user = sitting.play, sitting.caller.user
    turn, ready = play.encounter.turn(), play.could_act()
    theirs = [
        one for one in play.encounter.order() if controls(sitting, one) and (one.is_npc or one.owner == user)
    ]
    is_open = not play.encounter.gms
    theirs.sort(key=lambda one: (one.down, one not in ready, is_open and one.is_npc, one is not turn))
    if actor is not None:
        chosen = casting.find(sitting, actor)
        require_control(sitting, chosen)
    elif theirs:
        chosen = theirs[0]
    else:
        raise Refusal("You have nobody in this fight yet. Press Join first.")
    if needs_turn and not chosen.down:
        play.require_ready(chosen, for_a_ploy=True)
    play.by_gm = is_gm_over(sitting, chosen)
    return chosen, [
        one for one in theirs if one is not chosen and (one in ready or not (needs_turn or one.down))
    ]
