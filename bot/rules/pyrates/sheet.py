"""A Pyrates sheet: attributes, skills and weapons."""

import re
from contextlib import suppress
from copy import deepcopy

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.names import clean_name, fold, listed, nearest, quoted
from bot.rules.pyrates.tables import ATTRIBUTES, DAMAGE, LOADING, SKILLS, USUAL_ATTRIBUTE
from bot.rules.sheets import SHARED_FLAGS, Sheet, Skill, Trait, is_word, traits_in

MOST_OF_A_WEAPON = 10
NOT_SKILLS = ("boxes", "ignores", "pain", "favors")

_WEAPON = re.compile(
    r"(?:([0-9]{1,9})(?: ?[x×])? )?(.+?)(?:(?: [x×] ?|×| ?[:=] ?| )([0-9]{1,9}))?"
    r"(?: ?\( ?damage ?:? ?\+?([0-9]{1,9}) ?\))?(?: [x×] ?([0-9]{1,9}))?",
    re.IGNORECASE,
)
_SHORT_FOR = {name[:end].lower(): name for name in ATTRIBUTES for end in range(3, len(name) + 1)}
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
            *map(_spelt, self.skills),
            *map(str, self.weapons),
            *([f"initiative {self.initiative:+}"] if self.initiative else []),
            *(name for name, field in SHARED_FLAGS.items() if getattr(self, field)),
        ]


def _spelt(skill: Skill) -> str:
    # Without its sign, a skill of "Pistol 3" would read back as three pistols.
    level = f"{skill.level:+}" if _weapon_name(skill.name) in DAMAGE else skill.level
    return f"{skill.name} {level}" + (f" ({skill.attribute})" if skill.attribute else "")


def attribute_named(text: str) -> str | None:
    """Cut to three letters or more. Heal is a word of its own, and likelier to be a skill."""
    word = fold(text).rstrip(".")
    return None if word == "heal" else _SHORT_FOR.get(word)


def claims(text: str) -> bool:
    for trait in traits_in(text):
        numbered, weapon = trait.numbered(), _weapon(trait)
        if (numbered and attribute_named(numbered[0])) or (weapon and weapon.is_gun):
            return True
    return False


def read_sheet(text: str, base: PirateSheet | None = None) -> PirateSheet:
    sheet = _apply(text, deepcopy(base) if base else PirateSheet())
    limits.short_enough("A sheet, written out,", sheet.text(), limits.SHEET)
    for skill in sheet.skills:
        _require_legible(skill.name, PirateSheet(skills=[skill]))
    for weapon in sheet.weapons:
        _require_legible(weapon.name, PirateSheet(weapons=[weapon]))
    return sheet


def _require_legible(name: str, alone: PirateSheet) -> None:
    """Exports carry a sheet as text, so a name like "No quarter" must not come back as something else."""
    with suppress(Refusal):
        if _apply(alone.text(), PirateSheet()) == alone:
            return
    raise Refusal(f"{quoted(name)} would be misread when the sheet is written out. Give it a plainer name.")


def _apply(text: str, sheet: PirateSheet) -> PirateSheet:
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
    if attribute and (attribute_named(name) or fold(name) == "initiative"):
        raise trait.refuse(f"Only a skill takes an attribute in brackets. Write just {name} {number}.")
    if own := attribute_named(name):
        sheet.attributes[own] = limits.within(own, number)
    elif fold(name) == "initiative":
        sheet.initiative = limits.within("initiative", number)
    elif fold(name) in NOT_SKILLS:
        raise trait.refuse(f"Pyrates has no {fold(name)}. Leave it out.")
    else:
        usual = next((skill for skill in SKILLS if fold(skill) == fold(name)), None)
        slips = (known for known in [*ATTRIBUTES, *SKILLS, "initiative"] if _is_slip(fold(name), fold(known)))
        meant = None if usual or attribute or sheet.skill(name) else next(slips, None)
        if meant:
            raise trait.refuse(
                f"Did you mean {meant} {number}? "
                f"For a skill of your own, name its attribute: {name} {number} (Wits)."
            )
        sheet.learn(usual or name, number, attribute)


def _is_slip(typed: str, meant: str) -> bool:
    """One letter wrong, or two swapped. Any looser, and Charm would be taken for Charisma."""
    if typed[:1] != meant[:1]:
        return False
    while typed and typed[:1] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    while typed and typed[-1:] == meant[-1:]:
        typed, meant = typed[:-1], meant[:-1]
    return max(len(typed), len(meant)) == 1 or (len(typed) == 2 and typed == meant[::-1])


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
