"""P3: announced actions, each harder than the last."""

import re

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules import turns
from bot.rules.events import Term, nonzero
from bot.rules.game import NoOptions
from bot.rules.names import clean_name, fold, quoted
from bot.rules.pyrates.events import Planned, Unrolled
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.tables import MOST_ACTIONS, SKILLS

COMMANDS = {"fight": "attack", "attack": "attack", "shoot": "shoot", "stunt": "stunt", "reload": "reload"}
USUAL_SKILLS = {"run": "Running", "jump": "Jumping"}

# "Swing and fight" is two actions, but "duck and weave" is one.
_BETWEEN = re.compile(
    rf"[,;\n→]|[-=]?>|\b(?:and )?then\b|\band (?=(?:{'|'.join([*COMMANDS, *USUAL_SKILLS])})\b)", re.IGNORECASE
)


class Plan(Struct):
    actions: str


def verb(action: str) -> str:
    return next(iter(re.findall(r"\w+", fold(action))), "")


def skill_for(pirate: Pirate, action: str) -> str | None:
    """The skill that a step's own words name, if they do."""
    known = [*SKILLS, *(skill.name for skill in pirate.sheet.skills)]
    named = (name for wanted in (fold(action), verb(action)) for name in known if fold(name) == wanted)
    return USUAL_SKILLS.get(verb(action)) or next(named, None)


def command_for(action: str) -> str:
    return COMMANDS.get(verb(action), "check")


def announce(play: PyratesPlay, pirate: Pirate, options: Plan) -> None:
    play.require_ready(pirate)
    if pirate.tried:
        raise Refusal(f"{pirate.name}'s plan is under way and cannot change. /next gives up the rest.")
    actions = _read(options.actions)
    pirate.recover_level(play.encounter.round)
    pirate.plan, pirate.waits_for = actions, None
    play.tell(Planned(pirate.who, actions))


def _read(text: str) -> list[str]:
    actions = []
    for piece in (piece.strip(" .") for piece in _BETWEEN.split(text)):
        words = [word for word in piece.split() if fold(word) != "and"]
        if all(fold(word) in COMMANDS or fold(word) in USUAL_SKILLS for word in words):
            actions += words
        else:
            actions.append(clean_name(piece, "An action"))
    if not 1 <= len(actions) <= MOST_ACTIONS:
        raise Refusal(f"A plan has from 1 to {MOST_ACTIONS} actions between commas, as in: run, jump, fight.")
    if any(command_for(action) == "reload" for action in actions):
        raise Refusal("Reloading takes a whole turn, so it cannot be part of a plan. Use /reload on its own.")
    return actions


def require_next(play: PyratesPlay, pirate: Pirate, command: str) -> None:
    play.require_ready(pirate)
    if (action := pirate.next_action) and command_for(action) != command:
        how = "/check or No roll" if command_for(action) == "check" else f"/{command_for(action)}"
        raise Refusal(
            f"{pirate.name}'s plan has {quoted(action)} next: use {how}. "
            "The tracker's Stunt button offers that step, and /next gives up the rest."
        )


def attempt(play: PyratesPlay, pirate: Pirate) -> list[Term]:
    """Reach the next action's level, and return its penalty."""
    pirate.level, pirate.level_round, pirate.waits_for = -pirate.tried, play.encounter.round, None
    place = {2: "2nd", 3: "3rd"}.get(pirate.tried + 1, f"{pirate.tried + 1}th")
    return nonzero(Term(f"{place} action", pirate.level))


def finish(play: PyratesPlay, pirate: Pirate, *, success: bool) -> None:
    pirate.tried += 1
    if len(pirate.plan) > 1:
        play.tell(Planned(pirate.who, pirate.plan, pirate.tried, failed=not success))
    if not success or pirate.tried >= len(pirate.plan):
        pirate.end_turn(play.encounter.round)


def give_up(play: PyratesPlay, pirate: Pirate, _: NoOptions) -> None:
    turns.pass_turn(play, pirate)


def no_roll(play: PyratesPlay, pirate: Pirate, _: NoOptions) -> None:
    require_next(play, pirate, "check")
    if pirate.next_action is None:
        raise Refusal(f"{pirate.name} has no plan under way. Announce one with /plan.")
    attempt(play, pirate)
    play.tell(Unrolled(pirate.who, pirate.next_action))
    finish(play, pirate, success=True)
