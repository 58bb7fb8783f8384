"""What a Pyrates turn can be without typing: for buttons, and for automatic NPCs."""

from dataclasses import replace

from bot.rules.game import Move
from bot.rules.pyrates import plans
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.prompts import could_wait_for
from bot.rules.pyrates.skills import attribute_of
from bot.rules.pyrates.tables import ATTRIBUTES

STRIKE = Move("strike", "Strike", "attack", aimed=True)
SHOOT = Move("shoot", "Shoot", "shoot", aimed=True)
STUNT = Move("stunt", "Acrobatic stunt", "stunt", {"description": "a feat of acrobatics"})
RELOAD = Move("reload", "Reload", "reload")
CHECK = Move("check", "Roll for it", "check")
NO_ROLL = Move("noroll", "No roll", "no roll")
GIVE_UP = Move("giveup", "Give up the rest", "give up")

MOST_SKILL_BUTTONS = 5


def for_this_step(pirate: Pirate, moves: list[Move]) -> list[Move]:
    """Tie buttons to the plan's present step, so that a second press cannot take the next one too."""
    return [replace(move, key=f"{move.key}{pirate.tried}") for move in moves]


def _can_shoot(pirate: Pirate) -> bool:
    return bool(pirate.loaded()) and not pirate.disarmed


def _can_reload(pirate: Pirate) -> bool:
    return len(pirate.loaded()) < len(pirate.guns) and not pirate.disarmed


def _gun_to_swing(pirate: Pirate) -> str | None:
    """Where Strike would be with fists, a gun that would not be fired makes a better weapon."""
    if pirate.disarmed or any(not weapon.is_gun for weapon in pirate.sheet.weapons):
        return None
    return next(
        (gun.name for gun in pirate.guns if gun.name != "pistol" or not pirate.loaded("pistol")), None
    )


def attacks(play: PyratesPlay, pirate: Pirate) -> list[Move]:
    moves = [STRIKE]
    if len(play.encounter.opponents(pirate)) > 1:
        moves += [
            Move(way, f"Sweep {way}", "attack", {"sweep": way}, aimed=True) for way in ("left", "right")
        ]
    if butt := _gun_to_swing(pirate):
        moves.append(Move("club", "Club with the gun", "attack", {"weapon": butt}, aimed=True))
    if _can_shoot(pirate):
        if pirate.loaded("pistol"):
            moves.append(Move("pistol", "Pistol, point-blank", "attack", {"weapon": "pistol"}, aimed=True))
        moves.append(SHOOT)
    if action := pirate.next_action:
        return [move for move in moves if move.command == plans.command_for(action)] or moves
    return moves


def _plans(pirate: Pirate) -> list[Move]:
    offered = [
        "stunt, fight",
        "run, fight",
        "fight, fight",
        *(["shoot, fight"] if _can_shoot(pirate) else []),
    ]
    if pirate.plan:
        # The way back from a plan pressed by mistake.
        offered = [plan for plan in [*offered, "fight"] if plan != ", ".join(pirate.plan)]
    return [Move(plan.replace(", ", "-"), f"Plan: {plan}", "plan", {"actions": plan}) for plan in offered]


def stunts(play: PyratesPlay, pirate: Pirate) -> list[Move]:
    if pirate.plan:
        steps = next_steps(pirate)
        return [*steps, *([] if pirate.tried else _plans(pirate)), *([] if GIVE_UP in steps else [GIVE_UP])]
    moves = [STUNT, *([RELOAD] if _can_reload(pirate) else []), *_plans(pirate)]
    foe = play.encounter.get(pirate.target)
    if foe and foe in could_wait_for(play, pirate) and not pirate.has_deferred:
        moves.append(Move("first", f"Let {foe.name} go first", "defend", {"first": foe.name}))
    return moves


def next_steps(pirate: Pirate) -> list[Move]:
    """Only moves that will be accepted, and always at least one."""
    if pirate.next_action is None:
        return []
    command = plans.command_for(pirate.next_action)
    if command == "check":
        return [*_checks(pirate, pirate.next_action), NO_ROLL]
    return [{"attack": STRIKE, "stunt": STUNT, "shoot": SHOOT if _can_shoot(pirate) else GIVE_UP}[command]]


def _checks(pirate: Pirate, action: str) -> list[Move]:
    """One button where the step says what to roll; otherwise one for each thing that it might be."""
    skill = plans.skill_for(pirate, action)
    if skill and attribute_of(pirate, skill):
        return [CHECK]
    moves = [Move(name, f"Roll {name}", "check", {"attribute": name}) for name in ATTRIBUTES]
    # These buttons are public, so they must not list a hidden sheet.
    if skill or pirate.hidden:
        return moves
    own = [
        Move(f"skill{place}-", f"Roll {one.name}", "check", {"skill": one.name})
        for place, one in enumerate(pirate.sheet.skills)
        if attribute_of(pirate, one.name) and one.name not in ("Melee", "Firearms")
    ]
    return own[:MOST_SKILL_BUTTONS] + moves


def autopilot(play: PyratesPlay, pirate: Pirate, foes: list[Pirate]) -> Move | None:
    """Fight if engaged; else shoot; else close in with a blade, or reload if guns are all there is."""
    engaged = play.encounter.opponents(pirate)
    can_strike = bool(foes) and not any(play.encounter.prompt_for(one) for one in engaged)
    has_blade = any(not weapon.is_gun for weapon in pirate.sheet.weapons)
    if pirate.plan:
        move = next_steps(pirate)[-1]
    elif not engaged and _can_shoot(pirate):
        move = SHOOT
    elif not engaged and _can_reload(pirate) and not (has_blade and foes):
        move = RELOAD
    else:
        move = STRIKE
    if move is GIVE_UP or (move is STRIKE and not can_strike) or (move is SHOOT and not foes):
        return None
    return move.at(foes[0]) if move.aimed else move
