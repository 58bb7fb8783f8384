"""What happens in Fudge."""

from bot.rules.events import Event, InitiativeRolled, Roll, Status, Who
from bot.rules.fudge.wounds import Boxes


class FudgeStatus(Status):
    members: list[Boxes]
    group: bool = False
    mook: bool = False
    bonus: int = 0
    favors: int = 0
    stance: str = "normal"


class FudgeInitiative(InitiativeRolled):
    pass


class Mustered(Event):
    who: Who
    count: int
    boxes: int
    mook: bool


class Challenged(Event):
    attacker: Who
    defender: Who


class Exchanged(Event):
    attack: Roll
    defence: Roll
    margin: int
    """Above 0 when the attacker wins."""
    holding_off: list[Who] = []
    heroic: bool = False


class Damaged(Event):
    who: Who
    damage: int
    hit: int
    doubled: int
    felled: int
    group: bool = False


class BonusTaken(Event):
    who: Who
    bonus: int


class NothingGained(Event):
    who: Who


class StanceTaken(Event):
    who: Who
    stance: str
    spread: int


class Tried(Event):
    """A roll against a difficulty or against someone: a check, or the roll for a stunt."""

    roll: Roll
    success: bool
    difficulty: int | None = None
    against: Roll | None = None
    reason: str = ""


class Stunted(Event):
    who: Who
    description: str
    value: int
    setup: bool
    tried: Tried | None = None


class FavorSpent(Event):
    who: Who
    left: int
    heroic: bool


class FavorGranted(Event):
    who: Who
    amount: int
    total: int
