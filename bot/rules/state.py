"""An encounter as it is stored. Each game extends these with its own fields."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules.events import Status, Term, Who
from bot.rules.names import fold, listed, match, mentioned, quoted, suggestion
from bot.rules.sheets import Sheet

if TYPE_CHECKING:
    from bot.rules.play import Play

DISARMED = "disarmed"


class Condition(Struct, omit_defaults=True):
    name: str
    mod: int
    last_round: int | None = None


class Initiative(Struct, omit_defaults=True):
    total: int
    skill: str | None = None
    mod: int = 0
    reason: str = ""


class Combatant(Struct, kw_only=True, omit_defaults=True, eq=False):
    id: int
    name: str
    sheet: Sheet
    owner: int | None = None
    character: int | None = None
    hidden: bool = False
    auto: bool = False
    initiative: Initiative | None = None
    acted: bool = False
    down: bool = False
    target: int | None = None
    bonus: int = 0
    conditions: list[Condition] = []

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.owner, self.hidden)

    @property
    def is_npc(self) -> bool:
        return self.owner is None

    @property
    def is_asked(self) -> bool:
        """T7: whether they choose their own defence."""
        return self.sheet.ask and not self.auto if self.is_npc else not self.sheet.auto_defend

    @property
    def disarmed(self) -> bool:
        return any(fold(condition.name) == DISARMED for condition in self.conditions)

    def condition_terms(self) -> list[Term]:
        return [Term(condition.name, condition.mod) for condition in self.conditions if condition.mod]

    @property
    def tie_break(self) -> int:
        return 0

    @property
    def mid_turn(self) -> bool:
        """Whether they have begun a turn that nobody may interrupt."""
        return False

    @property
    def holding_back(self) -> bool:
        """Whether they have put their turn off."""
        return False

    @property
    def acts_while_down(self) -> bool:
        return False

    def status(self) -> Status:
        raise NotImplementedError

    def facts(self) -> dict[str, Any]:
        """The game's own part of `/encounter export`."""
        raise NotImplementedError

    def heal(self, what: str) -> None:
        raise NotImplementedError

    def take_wounds_of(self, other: Any) -> None:
        """Be as hurt as another copy of the same character, which is in no fight."""
        raise NotImplementedError

    def refit(self, sheet: Any) -> None:
        """Take an edited sheet, keeping wounds and weapons possible under it."""
        self.sheet = sheet

    def enter(self, encounter: Encounter[Any, Any]) -> None:
        pass

    def end_turn(self, this_round: int) -> None:
        self.acted = True

    def fresh_turn(self, encounter: Encounter[Any, Any]) -> None:
        self.acted = False

    def new_round(self) -> None:
        self.acted = False

    def end_scene(self) -> None:
        self.new_round()
        self.target, self.bonus, self.conditions = None, 0, []

    def leave(self) -> None:
        self.end_scene()
        self.initiative = None


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    detail: str = ""
    """Shown after the label, unless it would give a hidden sheet away."""


class Prompt(Struct, kw_only=True, omit_defaults=True, tag=True, tag_field="prompt", eq=False):
    """T7: a decision that waits, for days if need be."""

    id: int
    attacker: int
    defenders: list[int]
    waiting: list[int]

    @property
    def holds_turn(self) -> bool:
        """Whether the attacker's turn counts as begun."""
        return False

    def involves(self, combatant: Combatant) -> bool:
        return combatant.id == self.attacker or combatant.id in self.defenders

    def leaves_free(self, combatant: Combatant) -> bool:
        """Whether one in this exchange may still stunt or change target."""
        return False

    def question(self, play: Play[Any]) -> str:
        raise NotImplementedError

    def choices(self, play: Play[Any]) -> list[Choice]:
        raise NotImplementedError

    def default(self, play: Play[Any], combatant: Any) -> str:
        raise NotImplementedError

    def answer(self, play: Play[Any], combatant: Any, key: str) -> None:
        raise NotImplementedError

    def by_rule(self, play: Play[Any], combatant: Any) -> str:
        """What an automatic NPC answers where there is no puzzle to solve."""
        return self.default(play, combatant)

    def puzzle(self, play: Play[Any]) -> Callable[[], dict[str, float]] | None:
        """A heavy, picklable sum that gives each choice's chance of winning, if there is one."""
        return None

    def drop(self, play: Play[Any], gone: set[int]) -> bool:
        """Go on without defenders who fell or left. Says whether there is still a point."""
        self.defenders = [one for one in self.defenders if one not in gone]
        self.waiting = [one for one in self.waiting if one not in gone]
        return bool(self.defenders)

    def lapse(self, play: Play[Any]) -> None:
        """Charge a standing attacker for whatever was already rolled."""


class Rolled(Struct, array_like=True):
    who: str
    dice: list[int]
    total: int


C = TypeVar("C", bound=Combatant)
P = TypeVar("P", bound=Prompt)


class UnknownName(Refusal):
    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


class Encounter(Struct, Generic[C, P], kw_only=True, omit_defaults=True, tag_field="rules"):
    id: int
    title: str = ""
    gms: list[int] = []
    """Empty at an open table."""
    round: int = 1
    light: str = "normal"
    contest: str = ""
    combatants: list[C] = []
    """In joining order."""
    prompts: list[P] = []
    rolls: list[Rolled] = []

    def get(self, combatant_id: int | None) -> C | None:
        for combatant in self.combatants:
            if combatant.id == combatant_id:
                return combatant
        return None

    def __getitem__(self, combatant_id: int) -> C:
        if found := self.get(combatant_id):
            return found
        raise Refusal("They are no longer in this fight. /encounter show lists who is.")

    def named(self, name: str) -> C | None:
        wanted = fold(name)
        return next((one for one in self.combatants if fold(one.name) == wanted), None)

    def owned_by(self, user: int | None) -> list[C]:
        return [one for one in self.combatants if one.owner == user]

    def find(self, text: str) -> C:
        if found := match(text, {one.name: one for one in self.combatants}):
            return found
        if (user := mentioned(text)) and (theirs := self.owned_by(user)):
            return theirs[0]
        names = [one.name for one in self.combatants]
        here = f"Here: {listed(names)}." if names else "Add someone with /npc add."
        raise UnknownName(
            text, f"Nobody in this fight is called {quoted(text)}. {suggestion(text, names, here)}"
        )

    def standing(self) -> list[C]:
        return [one for one in self.combatants if not one.down]

    def order(self) -> list[C]:
        """T5. The sort is stable, which leaves ties in joining order."""
        return sorted(
            self.combatants,
            key=lambda one: (0, -one.initiative.total, -one.tie_break) if one.initiative else (1, 0, 0),
        )

    def in_order(self, ids: list[int]) -> list[C]:
        return [one for one in self.order() if one.id in ids]

    def opponents(self, combatant: C) -> list[C]:
        """T4."""
        return [one for one in self.combatants if one.id == combatant.target or one.target == combatant.id]

    def prompt_for(self, combatant: C) -> P | None:
        return next((prompt for prompt in self.prompts if prompt.involves(combatant)), None)

    def has_begun(self, combatant: C) -> bool:
        for prompt in self.prompts:
            if prompt.holds_turn and prompt.attacker == combatant.id:
                return True
        return combatant.mid_turn

    def turn(self) -> C | None:
        """T6."""
        ready = [one for one in self.order() if not one.down and not one.acted]
        for one in ready:
            if self.has_begun(one):
                return one
        return next((one for one in ready if not one.holding_back), None)

    def waiting(self) -> list[C]:
        return self.in_order([one for prompt in self.prompts for one in prompt.waiting])
