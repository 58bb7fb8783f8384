"""What a Pyrates turn can be without typing: for buttons, and for automatic NPCs."""

from dataclasses import replace

from bot.rules.game import Move
from bot.rules.pyrates import plans
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.prompts import could_wait_for

STRIKE = Move("strike", "Strike", "attack", aimed=True)
SHOOT = Move("shoot", "Shoot", "shoot", aimed=True)
STUNT = Move("stunt", "Acrobatic stunt", "stunt", {"description": "a feat of acrobatics"})
RELOAD = Move("reload", "Reload", "reload")
CHECK = Move("check", "Roll for it", "check")
NO_ROLL = Move("noroll", "No roll", "no roll")


def for_this_step(pirate: Pirate, moves: list[Move]) -> list[Move]:
    """Tie buttons to the plan's present step, so that a second press cannot take the next one too."""
    return [replace(move, key=f"{move.key}{pirate.tried}") for move in moves]


def _can_shoot(pirate: Pirate) -> bool:
    return bool(pirate.loaded()) and not pirate.disarmed


def _can_reload(pirate: Pirate) -> bool:
    return len(pirate.loaded()) < len(pirate.guns) and not pirate.disarmed


def attacks(play: PyratesPlay, pirate: Pirate) -> list[Move]:
    moves = [STRIKE]
    if len(play.encounter.opponents(pirate)) > 1:
        moves += [
            Move(way, f"Sweep {way}", "attack", {"sweep": way}, aimed=True) for way in ("left", "right")
        ]
    if _can_shoot(pirate):
        if pirate.loaded("pistol"):
            moves.append(Move("pistol", "Pistol, point-blank", "attack", {"weapon": "pistol"}, aimed=True))
        moves.append(SHOOT)
    if action := pirate.next_action:
        return [move for move in moves if move.command == plans.command_for(action)] or moves
    return moves


def stunts(play: PyratesPlay, pirate: Pirate) -> list[Move]:
    if pirate.plan:
        return next_steps(pirate)
    announced = [
        "stunt, fight",
        "run, fight",
        "fight, fight",
        *(["shoot, fight"] if _can_shoot(pirate) else []),
    ]
    moves = [STUNT, *([RELOAD] if _can_reload(pirate) else [])]
    moves += [Move(plan.replace(", ", "-"), f"Plan: {plan}", "plan", {"actions": plan}) for plan in announced]
    foe = play.encounter.get(pirate.target)
    if foe and foe in could_wait_for(play, pirate) and not pirate.has_deferred:
        moves.append(Move("first", f"Let {foe.name} go first", "defend", {"first": foe.name}))
    return moves


def next_steps(pirate: Pirate) -> list[Move]:
    if pirate.next_action is None:
        return []
    steps = {"attack": [STRIKE], "shoot": [SHOOT], "stunt": [STUNT], "check": [CHECK, NO_ROLL]}
    return steps[plans.command_for(pirate.next_action)]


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
    if (move is STRIKE and not can_strike) or (move is SHOOT and not (foes and _can_shoot(pirate))):
        return None
    return move.at(foes[0]) if move.aimed else move
