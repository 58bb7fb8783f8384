"""What happened, with every term of every sum, so that nothing downstream redoes arithmetic.

Events are kept in the log for good: their class and field names are a storage format.
"""

from msgspec import Struct


class Who(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    owner: int | None = None
    hidden: bool = False


class Term(Struct, frozen=True, array_like=True):
    label: str
    value: int


def nonzero(*terms: Term) -> list[Term]:
    return [term for term in terms if term.value]


def total_of(terms: list[Term]) -> int:
    return sum(term.value for term in terms)


class Roll(Struct, omit_defaults=True):
    who: Who
    dice: list[int]
    terms: list[Term]
    total: int


class Event(Struct, tag=True, tag_field="event", omit_defaults=True):
    pass


class Status(Event):
    """How someone is doing. Each game adds its own wound track."""

    who: Who
    down: bool
    penalty: int


class Started(Event):
    rules: str
    title: str
    open_table: bool
    contest: str = ""


class Joined(Event):
    who: Who
    sheet: str
    in_passing: bool = False
    also: list[Who] = []


class Left(Event):
    who: Who


class Edited(Event):
    who: Who
    sheet: str


class Revealed(Event):
    who: Who
    sheet: str


class Automated(Event):
    who: Who
    on: bool


class Targeted(Event):
    who: Who
    target: Who | None
    returned: bool = False


class InitiativeRolled(Event):
    """Each game adds nothing but the way its dice are drawn."""

    rolls: list[Roll]
    order: list[Who]
    reason: str = ""


class Passed(Event):
    who: Who


class RoundBegan(Event):
    number: int


class Lapsed(Event):
    who: Who


class Conditioned(Event):
    who: Who
    name: str
    mod: int
    rounds: int | None


class ConditionEnded(Event):
    who: Who
    name: str


class Healed(Event):
    who: Who
    what: str
    helped: bool


class Adjusted(Event):
    who: Who
    changes: list[str]


class LightChanged(Event):
    level: str


class SceneEnded(Event):
    pass


class Ended(Event):
    title: str
    rounds: int
    standing: list[Who]
    fallen: list[Who]


class GmChanged(Event):
    user: int
    is_gm: bool


class HouseRuled(Event):
    rule: str
    value: str


class Undone(Event):
    version: int
    command: str
    user: int


class TimedOut(Event):
    who: Who


class Reminded(Event):
    who: Who
