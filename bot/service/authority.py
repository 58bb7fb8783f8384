"""Who may do what (T1, T2)."""

from bot.refusal import Refusal
from bot.rules.state import Combatant
from bot.service.sitting import Sitting


def is_named_gm(sitting: Sitting) -> bool:
    return sitting.caller.user in sitting.play.encounter.gms


def is_gm(sitting: Sitting) -> bool:
    """At an open table everyone has the GM's commands; between fights, the server's GMs do."""
    encounter = sitting.table.encounter
    if encounter is None:
        return sitting.caller.is_server_gm
    return not encounter.gms or sitting.caller.user in encounter.gms


def is_gm_over(sitting: Sitting, combatant: Combatant) -> bool:
    """At an open table, people are only players where their own characters are concerned."""
    encounter = sitting.table.encounter
    if encounter and not encounter.gms:
        return combatant.owner != sitting.caller.user
    return is_gm(sitting)


def controls(sitting: Sitting, combatant: Combatant) -> bool:
    if combatant.owner == sitting.caller.user:
        return True
    encounter = sitting.table.encounter
    return combatant.is_npc if encounter and not encounter.gms else is_gm(sitting)


def keeps_house(sitting: Sitting) -> bool:
    """Between fights a channel is still its last GM's, and anyone's if it never had one."""
    if sitting.table.encounter:
        return is_gm(sitting)
    ended = sitting.table.ended
    return sitting.caller.is_server_gm or not (ended and ended.gms) or sitting.caller.user in ended.gms


def require_gm(sitting: Sitting, what: str) -> None:
    if is_gm(sitting):
        return
    if sitting.table.encounter is None:
        raise Refusal(f"Between fights, only someone with Manage Channels or a role named GM can {what}.")
    way_out = "Take it over with /encounter gm." if sitting.caller.manages_channels else "Ask them."
    raise Refusal(f"Only this fight's GM can {what}. {way_out}")


def require_control(sitting: Sitting, combatant: Combatant) -> None:
    if not controls(sitting, combatant):
        whose = "the GM" if combatant.is_npc else "another player"
        raise Refusal(f"{combatant.name} is played by {whose}. You can act only as your own characters.")
