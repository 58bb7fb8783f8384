"""Options with a fixed set of values."""

from typing import TYPE_CHECKING, Literal

from bot.rules.pyrates.tables import ATTRIBUTES, WOUND_KEYS
from bot.rules.registry import GAMES

Stance = Literal["normal", "aggressive", "defensive"]
Sweep = Literal["left", "right"]
Range = Literal["short", "medium", "long", "extreme"]
Cover = Literal["none", "partial", "heavy"]
Visibility = Literal["clear", "poor", "very poor"]
Powder = Literal["dry", "damp", "wet"]

if TYPE_CHECKING:
    Rules = str
    Attribute = str
    WoundLevel = str
else:
    Rules, Attribute, WoundLevel = Literal[tuple(GAMES)], Literal[ATTRIBUTES], Literal[WOUND_KEYS]
