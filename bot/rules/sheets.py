"""The grammar that all sheets share: traits between commas, semicolons or line breaks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.names import clean_name, fold, match, one_line, plain_dashes, quoted

SHARED_FLAGS = {"auto-defend": "auto_defend", "ask": "ask", "mook": "mook"}

_SEPARATOR = re.compile(r"[,;\r\n](?![^()\r\n]*\))")
_NUMBER = r"[+-]? ?[0-9]{1,9}"
_NUMBER_LAST = re.compile(rf"(.*?[^\s:=(+-])(?: ?[:=] ?| ?(?=[(+-])| )(?:({_NUMBER})|\( ?({_NUMBER}) ?\))")
_NUMBER_FIRST = re.compile(rf"({_NUMBER}) (.+)")


class Skill(Struct, omit_defaults=True):
    name: str
    level: int
    attribute: str | None = None


class Sheet(Struct, kw_only=True, omit_defaults=True):
    skills: list[Skill] = []
    auto_defend: bool = False
    ask: bool = False
    mook: bool = False

    def traits(self) -> list[str]:
        """Everything on the sheet, spelt so that it reads back the same."""
        raise NotImplementedError

    def weapon_names(self) -> list[str]:
        """What a `weapon` option could name."""
        return []

    def text(self) -> str:
        return ", ".join(self.traits())

    def skill(self, name: str) -> Skill | None:
        wanted = fold(name)
        for skill in self.skills:
            if fold(skill.name) == wanted:
                return skill
        return None

    def skill_like(self, text: str) -> Skill | None:
        return match(text, {skill.name: skill for skill in self.skills})

    def learn(self, name: str, level: int, attribute: str | None = None) -> None:
        """A changed skill keeps its place, since the first may be the fighting skill."""
        name = clean_name(name.capitalize() if name.islower() else name, "A skill's name")
        if name.lower().split()[0] == "no":
            raise Refusal(f"{quoted(name)} cannot be a skill, since “no” removes a trait. Reword it.")
        limits.within(name, level)
        if known := self.skill(name):
            known.level, known.attribute = level, attribute or known.attribute
        else:
            self.skills.append(Skill(name, level, attribute))

    def forget(self, name: str) -> bool:
        if known := self.skill(name):
            self.skills.remove(known)
        return known is not None


@dataclass(frozen=True)
class Trait:
    text: str
    removed: bool

    def flag(self, flags: dict[str, str]) -> tuple[str, bool] | None:
        """The field that this switches on or off. A spreadsheet's `brawler 1` and `brawler 0` count."""
        name, number = self.numbered() or (self.text, 1)
        field = next((field for flag, field in flags.items() if _letters(flag) == _letters(name)), None)
        if field and number not in (0, 1):
            raise self.refuse(f"Write just {name}, with no number.")
        return (field, bool(number) and not self.removed) if field else None

    def numbered(self) -> tuple[str, int] | None:
        """Read `Fencing 2`, `Fencing: 2`, `Fencing=2`, `Fencing (+2)` or `2 boxes`."""
        if found := _NUMBER_LAST.fullmatch(self.text):
            name, number = found[1], found[2] or found[3]
        elif found := _NUMBER_FIRST.fullmatch(self.text):
            number, name = found[1], found[2]
        else:
            return None
        return (name, int(number.replace(" ", ""))) if is_word(name) else None

    def refuse(self, way_out: str) -> Refusal:
        return Refusal(f"I don't understand {quoted(self.text)} on that sheet. {way_out}")

    def missing(self) -> Refusal:
        return Refusal(f"There is no {quoted(self.text)} on that sheet to remove. Check the spelling.")


def _letters(text: str) -> str:
    return fold(text).replace(" ", "").replace("-", "")


def is_word(name: str) -> bool:
    """Whether this can name a trait. A number or bracket inside means two traits have run together."""
    return bool(re.search(r"[^\W\d_]", name)) and not re.search(r"[():=,;]|(?:^| )[+-]?[0-9]+(?: |$)", name)


def traits_in(text: str) -> Iterator[Trait]:
    for piece in _SEPARATOR.split(limits.short_enough("A sheet", text, limits.SHEET)):
        if piece := plain_dashes(one_line(piece)).rstrip(". "):
            removed = piece.lower().startswith("no ")
            yield Trait(piece[3:] if removed else piece, removed)
