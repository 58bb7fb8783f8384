"""Runs the real rules on copies of a fight, with stand-in dice."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, product
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from bot.rules import turns
from bot.rules.events import Event
from bot.rules.game import Options
from bot.rules.play import Die, Play
from bot.rules.registry import GAMES
from bot.rules.state import Prompt

E = TypeVar("E", bound=Event)


class Scene(Struct):
    """A fight, frozen so that it can cross to a subprocess and be played any number of times."""

    rules: str
    encounter: bytes
    house: dict[str, int]
    next_id: int

    @classmethod
    def of(cls, play: Play[Any]) -> "Scene":
        return cls(play.game.key, msgspec.json.encode(play.encounter), dict(play.house), play.new_id())

    def play(self, die: Die) -> Play[Any]:
        game = GAMES[self.rules]
        encounter = msgspec.json.decode(self.encounter, type=game.encounter_type)
        return Play(game, encounter, die, count(self.next_id).__next__, self.house)


class Throw(NamedTuple):
    chance: float
    faces: tuple[int, ...]
    """One of the ways to throw it. The rules look only at the sum."""


@cache
def throws(rules: str) -> dict[int, Throw]:
    """Every sum of a game's dice, lowest first, found by throwing them every way."""
    sizes: list[int] = []

    def measure(sides: int) -> int:
        sizes.append(sides)
        return 1

    GAMES[rules].throw(measure)
    ways: dict[int, list[tuple[int, ...]]] = {}
    for faces in product(*(range(1, sides + 1) for sides in sizes)):
        ways.setdefault(sum(GAMES[rules].throw(_loaded(iter(faces)))), []).append(faces)
    return {total: Throw(len(each) / math.prod(sizes), each[0]) for total, each in sorted(ways.items())}


class OutOfDice(Exception):
    """The rules asked for one more throw than was scripted."""


def _loaded(faces: Iterator[int]) -> Die:
    def die(_: int) -> int:
        if (face := next(faces, None)) is None:
            raise OutOfDice
        return face

    return die


def no_dice(_: int) -> int:
    raise OutOfDice


class Trial(NamedTuple):
    """One way that an attempt went, and the prompts on the way."""

    play: Play[Any]
    prompts: list[Prompt]

    def events(self, kind: type[E]) -> list[E]:
        return [event for event in self.play.events if isinstance(event, kind)]


class Attempt(Struct):
    """A command, in a scene with no open prompts where the actor is free to give it."""

    scene: Scene
    actor: int
    target: int
    command: str
    options: Options

    @property
    def throws(self) -> dict[int, Throw]:
        return throws(self.scene.rules)

    def run(self, sums: Sequence[int], then: int | None = None) -> Trial:
        """Throw these sums, and `then` ever after. Every prompt gets its default answer."""
        play = self.scene.play(_loaded(self._faces(sums, then)))
        encounter, prompts = play.encounter, []
        play.game.perform(play, encounter[self.actor], self.command, {**self.options, "target": self.target})
        while encounter.prompts:
            prompts.append(prompt := encounter.prompts[0])
            turns.answer_by_default(play, prompt, encounter[prompt.waiting[0]])
        return Trial(play, prompts)

    def sample(self) -> Trial:
        """With the highest throws nothing misfires, so this shows who rolls and with what."""
        return self.run((), max(self.throws))

    def every_way(self, sums: tuple[int, ...] = ()) -> Iterator[tuple[float, Trial]]:
        """Each way it can go, with its chance. The work multiplies with each throw that the rules make."""
        try:
            trial = self.run(sums)
        except OutOfDice:
            for total in self.throws:
                yield from self.every_way((*sums, total))
        else:
            yield math.prod(self.throws[total].chance for total in sums), trial

    def _faces(self, sums: Sequence[int], then: int | None) -> Iterator[int]:
        for total in sums:
            yield from self.throws[total].faces
        while then is not None:
            yield from self.throws[then].faces
