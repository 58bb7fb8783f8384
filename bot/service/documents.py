"""The stored documents: one for each channel, and one for each user on each server."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import Event
from bot.rules.game import Game
from bot.rules.names import fold
from bot.rules.registry import DEFAULT, GAMES
from bot.rules.state import Combatant, Encounter

E = TypeVar("E", bound=Encounter[Any, Any])
T = TypeVar("T")

encode = msgspec.json.Encoder().encode


class Character(Struct, omit_defaults=True):
    id: int
    name: str
    rules: str
    state: Raw
    """The combatant at rest. While it has a seat, the encounter's copy is the true one."""
    seat: int | None = None
    plain: bool = False
    """Made for a player who had none."""

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.rules]

    def at_rest(self) -> Combatant:
        return self.read(self.state)

    def read(self, state: Raw) -> Combatant:
        combatant: Combatant = msgspec.json.decode(state, type=self.game.combatant_type)
        return combatant

    def keep(self, combatant: Combatant) -> None:
        self.name, self.state = combatant.name, Raw(encode(combatant))


class Player(Struct, omit_defaults=True):
    characters: list[Character] = []
    """Least recently chosen first, so the last of each game is its active one."""
    next_id: int = 1
    macros: dict[str, str] = {}

    def get(self, character_id: int | None) -> Character | None:
        return next((one for one in self.characters if one.id == character_id), None)

    def named(self, name: str) -> Character | None:
        return next((one for one in self.characters if fold(one.name) == fold(name)), None)

    def active(self, rules: str) -> Character | None:
        return next((one for one in reversed(self.characters) if one.rules == rules), None)

    def activate(self, character: Character) -> None:
        self.characters = [*(one for one in self.characters if one is not character), character]

    def add(self, user: int, game: Game[Any], combatant: Combatant) -> Character:
        if len(self.characters) >= limits.CHARACTERS:
            raise Refusal(
                f"A user can have {limits.CHARACTERS} characters here. Make room with /character delete."
            )
        combatant.owner, combatant.character = user, self.next_id
        self.characters.append(Character(self.next_id, combatant.name, game.key, Raw(encode(combatant))))
        self.next_id += 1
        return self.characters[-1]


class Likeness(Struct):
    """A character as it was before a step brought it in or changed it."""

    owner: int
    character: int
    state: Raw
    after: Raw = Raw(b"null")
    """As the step left it, if it was not brought in."""


class Step(Struct, omit_defaults=True):
    """The action that led to a state: what `/undo` would take back."""

    version: int
    user: int
    command: str
    rolled: bool = False
    likenesses: list[Likeness] = []
    house: dict[str, int] | None = None
    """The house rules before, if it changed them."""


class Clock(Struct, array_like=True):
    due: int
    reminded: bool = False


class Fight(Struct):
    id: int
    gms: list[int]


class Table(Struct, Generic[E], omit_defaults=True):
    rules: str = DEFAULT
    house: dict[str, int] = {}
    next_id: int = 1
    """Never wound back, even by undo, so that no id is used twice."""
    encounter: E | None = None
    ended: Fight | None = None
    step: Step | None = None
    depth: int = 0
    """How many steps lead here."""
    floor: int = 0
    """The depth past which undo cannot go."""
    clocks: dict[str, Clock] = {}
    timeouts_in_a_row: int = 0

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.rules]

    @property
    def latest(self) -> Fight | None:
        """The fight under way, or else the last one."""
        return Fight(self.encounter.id, self.encounter.gms) if self.encounter else self.ended

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1


AnyTable = Table[Encounter[Combatant, Any]]


def slot_for(depth: int) -> int:
    return depth % (limits.UNDO + 1)


def family(base: type[T]) -> Iterator[type[T]]:
    for kind in base.__subclasses__():
        yield kind
        yield from family(kind)


def any_of(kinds: Iterator[type]) -> Any:
    return reduce(or_, kinds)


_TABLE = msgspec.json.Decoder(Table[any_of(game.encounter_type for game in GAMES.values())])  # type: ignore[misc]
_PLAYER = msgspec.json.Decoder(Player)
_EVENTS = msgspec.json.Decoder(list[any_of(family(Event))])  # type: ignore[misc]


class Damaged(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This channel's saved fight is damaged and cannot be read. Its GM can clear it with "
            "/encounter end, or whoever hosts the bot can restore a backup."
        )


class DamagedPlayer(Refusal):
    def __init__(self, user: int) -> None:
        super().__init__(
            "That player's saved characters are damaged and cannot be read. They can start afresh with "
            "/forget, or whoever hosts the bot can restore a backup."
        )
        self.user = user


def read_table(state: bytes) -> AnyTable:
    try:
        table: AnyTable = _TABLE.decode(state)
    except (ValueError, TypeError) as error:
        raise Damaged from error
    if table.rules not in GAMES or not isinstance(table.encounter, table.game.encounter_type | None):
        raise Damaged
    if table.encounter and not _hangs_together(table.encounter):
        raise Damaged
    return table


def _hangs_together(encounter: Encounter[Combatant, Any]) -> bool:
    """What the rules take for granted, beyond the types."""
    present = {one.id for one in encounter.combatants}
    for prompt in encounter.prompts:
        if not (
            prompt.defenders and present.issuperset((prompt.attacker, *prompt.defenders, *prompt.waiting))
        ):
            return False
    return len(present) == len(encounter.combatants)


def read_player(state: bytes, user: int = 0) -> Player:
    try:
        return _PLAYER.decode(state) if state else Player()
    except ValueError as error:
        raise DamagedPlayer(user) from error


def read_events(state: bytes) -> list[Event]:
    events: list[Event] = _EVENTS.decode(state)
    return events
