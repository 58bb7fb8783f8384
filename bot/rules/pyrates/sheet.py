"""A Pyrates sheet: attributes, skills and weapons."""

import re
from copy import deepcopy

from msgspec import Struct

from bot.rules import limits
from bot.rules.names import clean_name, fold, listed, misspelt, nearest
from bot.rules.pyrates.tables import ATTRIBUTES, DAMAGE, LOADING, SKILLS, USUAL_ATTRIBUTE
from bot.rules.sheets import SHARED_FLAGS, Sheet, Trait, is_word, traits_in

MOST_OF_A_WEAPON = 10
NOT_SKILLS = ("boxes", "ignores", "pain", "favors")

_WEAPON = re.compile(
    r"(?:([0-9]{1,9}) ?x? )?(.+?)(?:(?: [x×] ?|×| ?[:=] ?| )([0-9]{1,9}))?"
    r"(?: ?\( ?damage ?:? ?\+?([0-9]{1,9}) ?\))?(?: [x×] ?([0-9]{1,9}))?",
    re.IGNORECASE,
)
_WITH_ATTRIBUTE = re.compile(r"(.+?) ?\( ?([^\W\d_]+) ?\)")
_PLURALS = {"knives": "knife", "cutlasses": "cutlass", "fist": "fists"} | {
    f"{name}s": name for name in DAMAGE
}


class Weapon(Struct, omit_defaults=True):
    name: str
    count: int = 1
    damage: int | None = None
    """None for the table's value."""

    @property
    def is_gun(self) -> bool:
        return self.name in LOADING

    def __str__(self) -> str:
        count = f" x{self.count}" if self.count > 1 else ""
        return self.name + count + ("" if self.damage is None else f" (damage {self.damage})")


class PirateSheet(Sheet, kw_only=True):
    attributes: dict[str, int] = {}
    weapons: list[Weapon] = []
    initiative: int = 0

    def attribute(self, name: str) -> int:
        return self.attributes.get(name, USUAL_ATTRIBUTE)

    def weapon_names(self) -> list[str]:
        return list(dict.fromkeys([*(weapon.name for weapon in self.weapons), "fists"]))

    def traits(self) -> list[str]:
        return [
            *(f"{name} {self.attributes[name]}" for name in ATTRIBUTES if name in self.attributes),
            *(f"{s.name} {s.level}" + (f" ({s.attribute})" if s.attribute else "") for s in self.skills),
            *map(str, self.weapons),
            *([f"initiative {self.initiative:+}"] if self.initiative else []),
            *(name for name, field in SHARED_FLAGS.items() if getattr(self, field)),
        ]


def attribute_named(text: str) -> str | None:
    return next((name for name in ATTRIBUTES if fold(text) in (name.lower(), name[:3].lower())), None)


def claims(text: str) -> bool:
    for trait in traits_in(text):
        numbered, weapon = trait.numbered(), _weapon(trait)
        if (numbered and attribute_named(numbered[0])) or (weapon and weapon.is_gun):
            return True
    return False


def read_sheet(text: str, base: PirateSheet | None = None) -> PirateSheet:
    sheet = deepcopy(base) if base else PirateSheet()
    named: set[str] = set()
    for trait in traits_in(text):
        if flag := trait.flag(SHARED_FLAGS):
            setattr(sheet, *flag)
        elif trait.removed:
            _remove(sheet, trait)
        elif weapon := _weapon(trait):
            _arm(sheet, weapon, another=fold(weapon.name) in named)
            sheet.weapons = [one for one in sheet.weapons if one.count]
            named.add(fold(weapon.name))
        else:
            _add_number(sheet, trait)
    limits.short_enough("A sheet, written out,", sheet.text(), limits.SHEET)
    return sheet


def _weapon_name(text: str) -> str:
    word = _PLURALS.get(fold(text), fold(text))
    return word if word in DAMAGE else text


def _weapon(trait: Trait) -> Weapon | None:
    found = _WEAPON.fullmatch(trait.text)
    if not found or not is_word(name := _weapon_name(found[2])) or not (name in DAMAGE or found[4]):
        return None
    # "Sword 4" is far likelier to be a skill than four swords; "pistol 2" is a brace of pistols.
    if int(found[3] or 0) > 1 and name not in LOADING and not re.search(r"[x×] ?[0-9]", trait.text.lower()):
        return None
    return Weapon(name, int(found[1] or found[3] or found[5] or 1), int(found[4]) if found[4] else None)


def _arm(sheet: PirateSheet, weapon: Weapon, *, another: bool) -> None:
    """Naming a weapon twice in one line is two of it; naming it in an edit replaces the old."""
    weapon.name = clean_name(weapon.name, "A weapon's name")
    limits.within("A weapon's damage", weapon.damage or 0, 0)
    held = next((one for one in sheet.weapons if fold(one.name) == fold(weapon.name)), None)
    if held:
        weapon.count += held.count if another else 0
        sheet.weapons[sheet.weapons.index(held)] = weapon
    else:
        sheet.weapons.append(weapon)
    limits.within(f"The number of {weapon.name}s", weapon.count, 0, MOST_OF_A_WEAPON)


def _add_number(sheet: PirateSheet, trait: Trait) -> None:
    attribute, bare = None, trait
    if found := _WITH_ATTRIBUTE.fullmatch(trait.text):
        attribute, bare = attribute_named(found[2]), Trait(found[1], removed=False)
        if attribute is None:
            raise trait.refuse(f"In brackets goes an attribute: {listed(ATTRIBUTES, 'or')}.")
    numbered = bare.numbered()
    if numbered is None:
        raise trait.refuse(_way_out(bare.text))
    name, number = numbered
    if own := attribute_named(name):
        sheet.attributes[own] = limits.within(own, number)
    elif fold(name) == "initiative":
        sheet.initiative = limits.within("initiative", number)
    elif fold(name) in NOT_SKILLS:
        raise trait.refuse(f"Pyrates has no {fold(name)}. Leave it out.")
    else:
        usual = next((skill for skill in SKILLS if fold(skill) == fold(name)), None)
        meant = (
            None
            if usual or attribute or sheet.skill(name)
            else misspelt(name, [*ATTRIBUTES, *SKILLS, "initiative"])
        )
        if meant:
            raise trait.refuse(
                f"Did you mean {meant} {number}? "
                f"For a skill of your own, name its attribute: {name} {number} (Wits)."
            )
        sheet.learn(usual or name, number, attribute)


def _remove(sheet: PirateSheet, trait: Trait) -> None:
    kept = [weapon for weapon in sheet.weapons if fold(weapon.name) != fold(_weapon_name(trait.text))]
    if kept != sheet.weapons:
        sheet.weapons = kept
    elif attribute := attribute_named(trait.text):
        sheet.attributes.pop(attribute, None)
    elif fold(trait.text) == "initiative":
        sheet.initiative = 0
    elif not sheet.forget(trait.text):
        raise trait.missing()


def _way_out(text: str) -> str:
    known = [*DAMAGE, *SHARED_FLAGS, *(f"{name} 4" for name in [*ATTRIBUTES, *SKILLS])]
    if close := nearest(text, known):
        return f"Did you mean {close}?"
    return (
        "A skill needs a number, as in Melee 4, and an unusual weapon its damage, as in harpoon (damage 3)."
    )
