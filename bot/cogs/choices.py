"""Options with a fixed set of values."""

from typing import TYPE_CHECKING, Literal

from bot.rules.pyrates.tables import ATTRIBUTES, WOUND_KEYS
from bot.rules.registry import GAMES

Stance = Literal["normal", "aggressive", "defensive"]
FileFormat = Literal["json", "csv", "tsv"]

if TYPE_CHECKING:
    Rules = str
    Attribute = str
    WoundLevel = str
else:
    Rules, Attribute, WoundLevel = Literal[tuple(GAMES)], Literal[ATTRIBUTES], Literal[WOUND_KEYS]
