"""What the cogs share: the desk, and the options that many commands have."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.chat.desk import Desk
from bot.cogs import suggest
from bot.rules.game import Options

F = TypeVar("F", bound=Callable[..., Any])

USUAL = {
    "actor": "Who acts; by default your own character",
    "target": "A name, or a mention of a player",
    "skill": "A skill from the sheet, a number or (Fudge) a ladder word",
    "mod": "A modifier for this roll",
    "difficulty": "A number or (Fudge) a ladder word",
    "against": "Someone whose roll you must beat",
    "attribute": "Pyrates: the attribute to roll with",
    "weapon": "Pyrates: a weapon from the sheet",
    "stance": "Fudge: aggressive is -1 to roll and +1 to the reward; defensive is the reverse",
    "spread": "Fudge: how many of a group to damage, at -1 for each after the first",
    "sheet": "Traits between commas: Fencing Great, boxes 4 or DEX 6, Melee 4, cutlass",
    "rules": "Which game",
}
SUGGESTED = {
    "actor": suggest.actors,
    "target": suggest.targets,
    "against": suggest.targets,
    "skill": suggest.skills,
    "weapon": suggest.weapons,
}


class Form(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk


def form(suggested: Mapping[str, suggest.Source] = {}, /, **described: str) -> Callable[[F], F]:
    """Describe and autocomplete a command's options, the usual way unless told otherwise."""

    def decorate(callback: F) -> F:
        options = list(inspect.signature(callback).parameters)[2:]
        sources = {name: source for name, source in {**SUGGESTED, **suggested}.items() if name in options}
        app_commands.describe(**{name: described.get(name) or USUAL[name] for name in options})(callback)
        app_commands.autocomplete(**{name: suggest.completer(one) for name, one in sources.items()})(callback)
        if "actor" in options:
            app_commands.rename(actor="as")(callback)
        return callback

    return decorate


def given(**options: str | int | bool | None) -> Options:
    return {name: value for name, value in options.items() if value is not None}
