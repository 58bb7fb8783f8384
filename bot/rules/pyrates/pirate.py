"""A Pyrates combatant."""

from typing import Any

from msgspec.structs import replace

from bot.rules.play import Play
from bot.rules.pyrates import wounds
from bot.rules.pyrates.events import Gun, PirateStatus
from bot.rules.pyrates.sheet import PirateSheet
from bot.rules.pyrates.tables import INCAPACITATED
from bot.rules.pyrates.wounds import Wound
from bot.rules.state import Combatant, Encounter


class Pirate(Combatant, kw_only=True):
    sheet: PirateSheet
    wounds: list[Wound] = []
    felt: int = 0
    """The wound penalty in force, which lags behind the track until a pause."""
    guns: list[Gun] = []
    plan: list[str] = []
    tried: int = 0
    level: int = 0
    """The action penalty reached, at which they defend."""
    level_round: int = 0
    waits_for: int | None = None
    has_deferred: bool = False

    @property
    def tie_break(self) -> int:
        return self.sheet.attribute("Dexterity")

    @property
    def mid_turn(self) -> bool:
        return bool(self.plan)

    @property
    def holding_back(self) -> bool:
        return self.waits_for is not None

    @property
    def next_action(self) -> str | None:
        return self.plan[self.tried] if self.plan else None

    def loaded(self, name: str | None = None) -> list[Gun]:
        return [gun for gun in self.guns if gun.loaded and name in (None, gun.name)]

    def recover_level(self, this_round: int) -> None:
        if self.level_round != this_round:
            self.level = self.level_round = 0

    def feel_wounds(self) -> None:
        self.felt = wounds.penalty(self.wounds)

    def ease_pain(self) -> None:
        self.felt = max(self.felt, wounds.penalty(self.wounds))

    def heal(self, what: str) -> None:
        self.wounds = wounds.healed(self.wounds, what)
        self.ease_pain()
        self.down = self.down and wounds.worst_row(self.wounds) >= INCAPACITATED

    def take_wounds_of(self, other: "Pirate") -> None:
        self.wounds, self.felt, self.down = other.wounds, other.felt, other.down

    def refit(self, sheet: PirateSheet) -> None:
        self.sheet = sheet
        old, self.guns = self.guns, []
        for weapon in sheet.weapons:
            if weapon.is_gun:
                kept = [gun for gun in old if gun.name == weapon.name][: weapon.count]
                self.guns += kept + [Gun(weapon.name) for _ in range(weapon.count - len(kept))]

    def end_turn(self, this_round: int) -> None:
        self.recover_level(this_round)
        self.acted, self.plan, self.tried, self.waits_for = True, [], 0, None

    def fresh_turn(self, encounter: Encounter[Any, Any]) -> None:
        self.new_round()
        self.level = self.level_round = 0

    def new_round(self) -> None:
        super().new_round()
        self.plan, self.tried, self.waits_for, self.has_deferred = [], 0, None, False

    def end_scene(self) -> None:
        super().end_scene()
        self.level = self.level_round = 0
        self.guns = [Gun(gun.name) for gun in self.guns]
        self.feel_wounds()

    def status(self) -> PirateStatus:
        return PirateStatus(
            self.who, self.down, self.felt, wounds.counts(self.wounds), wounds.penalty(self.wounds),
            [replace(gun) for gun in self.guns], self.bonus, self.level,
        )  # fmt: skip

    def facts(self) -> dict[str, Any]:
        return {"wounds": wounds.counts(self.wounds), "loaded": len(self.loaded()), "plan": self.plan}


PyratesPlay = Play[Pirate]
