"""What happens in Pyrates."""

from msgspec import Struct

from bot.rules.events import Event, InitiativeRolled, Roll, Status, Term, Who


class Gun(Struct, omit_defaults=True):
    name: str
    loaded: bool = True
    progress: int = 0


class PirateStatus(Status):
    wounds: list[int]
    coming: int = 0
    """The penalty that a pause will bring."""
    guns: list[Gun] = []
    bonus: int = 0
    level: int = 0


class PyratesInitiative(InitiativeRolled):
    pass


class Planned(Event):
    """A plan as it stands: just announced, or after one of its actions."""

    who: Who
    actions: list[str]
    tried: int = 0
    failed: bool = False


class Unrolled(Event):
    who: Who
    action: str


class Deferred(Event):
    who: Who
    until: Who


class Attempted(Event):
    """A check, or a stunt (which has a description)."""

    roll: Roll
    success: bool
    difficulty: int | None = None
    against: Roll | None = None
    reason: str = ""
    description: str | None = None
    bonus: int = 0


class Swung(Event):
    """An attack that waits for its defenders."""

    who: Who
    at: list[Who]
    weapon: str
    sweep: str | None = None
    clubbed: str | None = None


class Braced(Event):
    who: Who
    skill: str


class Struck(Event):
    attack: Roll
    defences: list[Roll]
    """In initiative order, which is left to right."""
    beaten: list[Who]
    weapon: str
    sweep: str | None = None
    clubbed: str | None = None
    """The gun that was swung rather than fired."""


class Misfired(Event):
    roll: Roll
    gun: str
    powder: str | None = None
    limit: int = 0


class PowderHeld(Event):
    roll: Roll
    powder: str
    limit: int


class Shot(Event):
    roll: Roll
    target: Who
    gun: str
    terms: list[Term]
    difficulty: int
    on_target: bool


class Dodged(Event):
    """What came of a shot that was on target. Without a roll, the target ignored it or never knew."""

    shooter: Who
    target: Who
    total: int
    roll: Roll | None
    hit: bool


class Wounded(Event):
    who: Who
    dealt_as: int
    row: int | None
    damage: int | None = None
    terms: list[Term] = []
    by: Who | None = None
    felled: bool = False


class HealthRolled(Event):
    roll: Roll
    success: bool


class Reloaded(Event):
    who: Who
    gun: str
    progress: int
    needed: int
