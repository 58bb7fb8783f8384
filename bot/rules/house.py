"""House rules: the numbers that a GM can change for a channel."""

from dataclasses import dataclass

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.names import fold, number_in, quoted

_SWITCH = {"on": 1, "true": 1, "yes": 1, "1": 1, "off": 0, "false": 0, "no": 0, "0": 0}


@dataclass(frozen=True)
class HouseRule:
    name: str
    default: int
    meaning: str
    low: int = 0
    high: int = limits.NUMBER

    @property
    def is_switch(self) -> bool:
        return self.high == 1

    def read(self, text: str) -> int:
        word = fold(text)
        if word == "default":
            return self.default
        value = _SWITCH.get(word) if self.is_switch else 0 if word == "off" else number_in(text)
        if value is None:
            wanted = "on or off" if self.is_switch else f"a whole number from {self.low} to {self.high}"
            raise Refusal(f"{self.name} takes {wanted}, not {quoted(text)}.")
        return limits.within(self.name, value, self.low, self.high)

    def spell(self, value: int) -> str:
        return ("on" if value else "off") if self.is_switch else str(value)


PINGS = HouseRule("pings", 1, "ping whoever must act or answer", high=1)
TIMEOUT = HouseRule("timeout", 0, "hours before a default answer or a pass; 0 is off", high=720)
HINTS = HouseRule("hints", 0, "show each choice's chance of winning a duel", high=1)
SHARED = (PINGS, TIMEOUT, HINTS)
