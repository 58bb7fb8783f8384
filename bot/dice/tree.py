"""What notation means, once read."""

from typing import Literal, TypeAlias

from msgspec import Struct


class Number(Struct):
    value: int
    label: str = ""


class Keep(Struct):
    """Keep or drop the `count` highest or lowest dice."""

    count: int
    highest: bool
    drop: bool

    @property
    def keeps_high(self) -> bool:
        return self.highest != self.drop

    def kept_of(self, size: int) -> int:
        return size - self.count if self.drop else min(size, self.count)


class Dice(Struct):
    """Like dice. However they were written, the steps go: reroll, explode, keep, count successes."""

    text: str
    count: int
    faces: range
    reroll: range | None = None
    reroll_once: bool = False
    explode: range | None = None
    keep: Keep | None = None
    success: range | None = None
    label: str = ""

    @property
    def fudge(self) -> bool:
        return self.faces.start < 0


class Group(Struct):
    """Brackets, or a macro labelled with its name."""

    inner: "Node"
    label: str = ""


class Negative(Struct):
    inner: "Node"


class Chain(Struct):
    """Operations of one precedence, left to right. Flat, so that only brackets make a tree deep."""

    first: "Node"
    rest: "list[tuple[str, Node]]"


Node: TypeAlias = Number | Dice | Group | Negative | Chain
Scale: TypeAlias = Literal["number", "ladder", "successes"]


class Goal(Struct):
    """A comparison of the total, which only a question about odds may have."""

    relation: str  # one of >= > <= < =
    value: int


class Roll(Struct):
    """One expression, to be rolled `repeats` times. `text` is its notation as typed."""

    text: str
    node: Node
    scale: Scale
    repeats: int = 1
    comment: str = ""
    goal: Goal | None = None
