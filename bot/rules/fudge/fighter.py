"""A Fudge combatant: one character, or a no-name group (F7, F9, F12)."""

from typing import Any

from msgspec.structs import replace

from bot.rules.fudge.events import FudgeStatus
from bot.rules.fudge.sheet import FudgeSheet
from bot.rules.fudge.wounds import Boxes
from bot.rules.state import Combatant, Encounter

USUAL_BOXES = 3


class Fighter(Combatant, kw_only=True):
    sheet: FudgeSheet
    members: list[Boxes]
    """One set of boxes, or one for each of a group."""
    group: bool = False
    real: list[Boxes] | None = None
    """The real boxes, put aside during a contest."""
    stunt: int = 0
    """Kept apart from the won bonus, because the better of two stunts stands."""
    free_stunts_used: int = 0
    heroic: bool = False
    # These last for one round.
    declared: str | None = None
    spread: int = 1
    met: list[int] = []
    committed: bool = False
    stunted: bool = False

    @classmethod
    def fresh(cls, name: str, sheet: FudgeSheet, count: int | None = None) -> "Fighter":
        fighter = cls(id=0, name=name, sheet=sheet, members=[], group=count is not None)
        fighter.members = [Boxes(fighter.size)] * (count or 1)
        return fighter

    @property
    def size(self) -> int:
        return self.sheet.boxes or (1 if self.group else USUAL_BOXES)

    @property
    def standing(self) -> list[Boxes]:
        """Most hurt first."""
        if not self.group:
            return [] if self.down else self.members
        return sorted((one for one in self.members if not one.down), key=lambda b: b.severity, reverse=True)

    @property
    def stance(self) -> str:
        return self.declared or self.sheet.stance

    @property
    def whole_bonus(self) -> int:
        return self.bonus + self.stunt

    @property
    def acts_while_down(self) -> bool:
        return self.heroic

    @property
    def armed(self) -> bool:
        return not (self.sheet.unarmed or self.disarmed)

    @property
    def penalty(self) -> int:
        ignores, pain = self.sheet.ignores, self.sheet.pain
        # A group rolls as its least hurt member. Real wounds in a contest are the same for all of them.
        penalty = (self.standing or self.members)[-1].penalty(ignores, pain)
        return penalty + (self.real[0].penalty(ignores, pain) if self.real else 0)

    def set_members(self, members: list[Boxes]) -> None:
        self.members = members
        self.down = all(one.down for one in members)
        self.heroic = self.heroic and self.down

    def change_most_hurt(self, changed: list[Boxes]) -> None:
        """Put these in place of as many of the most hurt. An individual counts even when down."""
        fallen = [one for one in self.members if one.down] if self.group else []
        self.set_members([*changed, *self.standing[len(changed) :], *fallen])

    def most_hurt(self, count: int = 1) -> list[Boxes]:
        return self.standing[:count] if self.group else self.members

    def heal(self, what: str) -> None:
        if what == "all":
            self.set_members([Boxes(one.size) for one in self.members])
        elif what == "minor":
            self.set_members([replace(one, checks=0) for one in self.members])
        else:
            self.change_most_hurt([one.mended(mook=self.sheet.mook) for one in self.most_hurt()])

    def take_wounds_of(self, other: "Fighter") -> None:
        if self.real:
            self.real = other.members
        else:
            self.set_members(other.members)

    def refit(self, sheet: FudgeSheet) -> None:
        self.sheet = sheet
        if self.real:
            self.real = [one.resized(self.size) for one in self.real]
        if self.group or not self.real:
            self.members = [one.resized(self.size) for one in self.members]

    def enter(self, encounter: Encounter[Any, Any]) -> None:
        if encounter.contest:
            self.real = self.members
            self.members = [Boxes(self.size if self.group else USUAL_BOXES)] * len(self.real)

    def fresh_turn(self, encounter: Encounter[Any, Any]) -> None:
        self.acted, self.stunted, self.met = False, False, []
        for other in encounter.combatants:
            other.met = [one for one in other.met if one != self.id]

    def new_round(self) -> None:
        super().new_round()
        self.declared, self.spread, self.met = None, 1, []
        self.committed = self.stunted = False

    def end_scene(self) -> None:
        super().end_scene()
        self.stunt, self.free_stunts_used, self.heroic = 0, 0, False
        self.set_members([replace(one, checks=0, down=one.down and self.group) for one in self.members])

    def leave(self) -> None:
        if self.real:
            self.members, self.real = self.real, None
        super().leave()

    def status(self) -> FudgeStatus:
        members = [*self.standing, *(one for one in self.members if one.down)]
        return FudgeStatus(
            self.who, self.down, self.penalty, members, self.group, self.sheet.mook,
            self.whole_bonus, self.sheet.favors, self.stance,
        )  # fmt: skip

    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {
            "bonus": self.whole_bonus,
            "favors": self.sheet.favors,
            "stance": self.stance,
        }
        if self.group:
            members = [[one.checks, one.doubles] for one in self.standing]
            return facts | {"standing": len(members), "members": members}
        return facts | {"checks": self.members[0].checks, "doubles": self.members[0].doubles}
