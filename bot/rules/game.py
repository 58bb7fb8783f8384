"""The seam: everything that shared code may ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Generic

import msgspec

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import InitiativeRolled, Term
from bot.rules.house import HouseRule
from bot.rules.names import listed
from bot.rules.play import Die, Play
from bot.rules.sheets import Sheet
from bot.rules.state import C, Combatant, Encounter

Options = dict[str, str | int | bool]


class Manner(Enum):
    """Whom a command is about, and who may give it."""

    ATTACK = auto()
    """The caller acts, joining the fight, or opening a table where there is none."""
    JOINING = auto()
    """The caller acts, joining the fight."""
    SEATED = auto()
    """The caller acts, and must be in the fight already."""
    ANSWER = auto()
    """Likewise, but by default as whichever of theirs is being asked, or for a GM whoever is."""
    DECLARE = auto()
    """Like an answer, but it means something unasked too, so a GM's is never a player's by default."""
    ANYWHERE = auto()
    """The caller acts, in a fight or between fights."""
    TEND = auto()
    """Done to a target by its player or a GM, in a fight or between fights."""
    BESTOW = auto()
    """Done to a target by a GM, in a fight or between fights."""
    OVERRULE = auto()
    """Done to a target in the fight by a GM or, at an open table, its player."""


@dataclass(frozen=True)
class Command(Generic[C]):
    run: Callable[[Play[C], C, Any], None]
    options: type[msgspec.Struct]
    manner: Manner


class NoOptions(msgspec.Struct):
    pass


@dataclass(frozen=True)
class Move:
    """A command with its options filled in, for a button or the autopilot."""

    key: str
    label: str
    command: str
    options: Options = field(default_factory=dict)
    aimed: bool = False
    """Whether it still needs a target."""

    def at(self, target: Combatant) -> "Move":
        return Move(self.key, self.label, self.command, {**self.options, "target": target.id})


class NeedsOption(Refusal):
    """The command would work with one of a few values for an option."""

    def __init__(self, message: str, option: str, values: list[str]) -> None:
        super().__init__(message)
        self.option, self.values = option, values


class Game(ABC, Generic[C]):
    key: ClassVar[str]
    title: ClassVar[str]
    house_rules: ClassVar[tuple[HouseRule, ...]]
    common_skills: ClassVar[tuple[str, ...]]
    """What a `skill` option can be besides the sheet's own."""
    bestiary: ClassVar[Mapping[str, str]]
    """Ready-made NPCs' sheets, by name."""
    has_contests: ClassVar[bool] = False
    initiative_event: ClassVar[type[InitiativeRolled]]
    encounter_type: type[Encounter[C, Any]]
    combatant_type: type[C]
    commands: Mapping[str, Command[C]]
    """Must include attack, stunt, check, defend, wound and set."""

    @abstractmethod
    def throw(self, die: Die) -> list[int]: ...

    @abstractmethod
    def claims(self, text: str) -> bool:
        """Whether a sheet is plainly written for this game."""

    @abstractmethod
    def read_sheet(self, text: str, base: Any = None) -> Sheet:
        """A new sheet, or an edited copy of `base`."""

    @abstractmethod
    def create(self, name: str, sheet: Any) -> C: ...

    @abstractmethod
    def muster(self, play: Play[C], name: str, sheet: Any, count: int, *, hidden: bool) -> list[C]:
        """What `/npc add count:` means."""

    @abstractmethod
    def initiative_terms(self, play: Play[C], combatant: C, skill: str | None) -> list[Term]: ...

    @abstractmethod
    def attacks(self, play: Play[C], combatant: C) -> list[Move]:
        """The ways to attack that a button can offer, the usual one first."""

    @abstractmethod
    def stunts(self, play: Play[C], combatant: C) -> list[Move]:
        """The other things to do with a turn that a button can offer."""

    @abstractmethod
    def autopilot(self, play: Play[C], combatant: C, foes: list[C]) -> Move | None:
        """An automatic turn against the first suitable foe, or None to pass."""

    def next_steps(self, play: Play[C], combatant: C) -> list[Move]:
        """Buttons for a turn that is under way, in place of the usual ones."""
        return []

    def order_binds(self, play: Play[C]) -> bool:
        return False

    def settle(self, play: Play[C]) -> None:
        """Bring the game's own state up to date after any change."""

    def initiative_rerolled(self, play: Play[C]) -> None:
        pass

    def command(self, name: str) -> Command[C]:
        if name not in self.commands:
            raise Refusal(f"/{name} is not part of {self.title}, the game being played here. See /help.")
        return self.commands[name]

    def read_options(self, name: str, options: Options) -> Any:
        """Options in the command's own type. One that this game does not use is refused by name."""
        kind = self.command(name).options
        if foreign := [option for option in options if option not in kind.__struct_fields__]:
            raise Refusal(f"{self.title} does not use {listed(foreign, 'or')} with /{name}. Leave it out.")
        if isinstance(mod := options.get("mod"), int):
            limits.within("mod", mod)
        return msgspec.convert(options, kind)

    def perform(self, play: Play[C], combatant: C, name: str, options: Options) -> None:
        self.command(name).run(play, combatant, self.read_options(name, options))
