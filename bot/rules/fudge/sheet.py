"""A Fudge sheet: skills on the ladder, Gifts and Faults, and weapons as colour."""

import re
from copy import deepcopy

from bot.dice.ladder import ladder_level, ladder_word
from bot.rules import limits
from bot.rules.names import clean_name, fold, listed, misspelt, nearest
from bot.rules.sheets import SHARED_FLAGS, Sheet, Trait, is_word, traits_in

LADDER = tuple(ladder_word(level) for level in range(3, -4, -1))
FLAGS = {"unarmed": "unarmed", "brawler": "brawler", "night vision": "night_vision", **SHARED_FLAGS}
STANDING_STANCES = ("aggressive", "defensive")
RANGES = {"boxes": (1, 10), "ignores": (0, 10), "pain": (0, 10), "favors": (0, limits.NUMBER)}
SPELLINGS = {"box": "boxes", "ignore": "ignores", "favor": "favors", "favour": "favors", "favours": "favors"}

_WORD = rf"(?:{'|'.join(LADDER)})(?: ?[+-] ?[0-9]{{1,3}})?"
_GLOSS = r"(?: ?\(([+-]?[0-9]{1,3})\))?"
_WORD_LAST = re.compile(rf"(.+?)(?: ?[:=] ?| ?\(| )({_WORD})\)?{_GLOSS}", re.IGNORECASE)
_WORD_FIRST = re.compile(rf"({_WORD}) (.+)", re.IGNORECASE)
_WEAPON = re.compile(
    r"(?:[^\d():=]+ )?(?:\w*sword|rapier|cutlass|sab(?:re|er)|foil|epee|scimitar|blade|dagger|kni(?:fe|ve)"
    r"|dirk|main[- ]gauche|stiletto|club|cudgel|mace|hammer|staff|cane|whip|axe|hatchet|hook|harpoon|pike"
    r"|spear|halberd|\w*bow|pistol|musket|blunderbuss|gun|buckler|shield|belaying pin"
    r"|falchion|katana|machete|bayonet|lance|flail|trident|polearm|sling|flintlock|rifle|carbine|grenade)"
    r"(?:e?s)?(?: ?[x×] ?[0-9]+)?|[^\d():=]+ \(damage [0-9]+\)"
)
_QUANTITY = re.compile(r"^[0-9]+ | ?[x×] ?[0-9]+$| \(damage [0-9]+\)$")


class FudgeSheet(Sheet, kw_only=True):
    boxes: int | None = None
    ignores: int = 0
    pain: int = 1
    favors: int = 0
    unarmed: bool = False
    brawler: bool = False
    night_vision: bool = False
    stance: str = "normal"
    weapons: list[str] = []

    def traits(self) -> list[str]:
        return [
            *(f"{skill.name} {ladder_word(skill.level)}" for skill in self.skills),
            *self.weapons,
            *(f"{n} {getattr(self, n)}" for n in RANGES if getattr(self, n) != getattr(_PLAIN, n)),
            *(name for name, field in FLAGS.items() if getattr(self, field)),
            *([self.stance] if self.stance in STANDING_STANCES else []),
        ]


_PLAIN = FudgeSheet()


def claims(text: str) -> bool:
    return any(
        _on_the_ladder(trait) or ((numbered := trait.numbered()) and _number_trait(numbered[0]))
        for trait in traits_in(text)
    )


def read_sheet(text: str, base: FudgeSheet | None = None) -> FudgeSheet:
    sheet = deepcopy(base or _PLAIN)
    for trait in traits_in(text):
        if flag := trait.flag(FLAGS):
            setattr(sheet, *flag)
        elif trait.removed:
            _remove(sheet, trait)
        else:
            _add(sheet, trait)
    limits.short_enough("A sheet, written out,", sheet.text(), limits.SHEET)
    return sheet


def _number_trait(name: str) -> str | None:
    key = SPELLINGS.get(fold(name), fold(name))
    return key if key in RANGES else None


def _on_the_ladder(trait: Trait) -> tuple[str, int] | None:
    gloss = None
    if found := _WORD_LAST.fullmatch(trait.text):
        name, word, gloss = found.groups()
    elif found := _WORD_FIRST.fullmatch(trait.text):
        word, name = found.groups()
    else:
        return None
    level = ladder_level(word.replace(" ", ""))
    if level is None or not is_word(name) or (gloss and int(gloss) != level):
        return None
    return name, level


def _add(sheet: FudgeSheet, trait: Trait) -> None:
    word = fold(trait.text)
    numbered = trait.numbered()
    if stance := trait.flag({name: name for name in STANDING_STANCES}):
        sheet.stance = stance[0] if stance[1] else "normal" if sheet.stance == stance[0] else sheet.stance
    elif numbered and (field := _number_trait(numbered[0])):
        setattr(sheet, field, limits.within(field, numbered[1], *RANGES[field]))
    elif skill := _on_the_ladder(trait):
        _check_skill_name(trait, skill[0])
        sheet.learn(*skill)
    elif numbered and not _is_several_weapons(word):
        if meant := misspelt(numbered[0], ("boxes", "ignores", "favors")):
            raise trait.refuse(f"Did you mean {meant} {numbered[1]}?")
        _check_skill_name(trait, numbered[0])
        sheet.learn(*numbered)
    elif _WEAPON.fullmatch(word) or _is_several_weapons(word):
        if word not in map(fold, sheet.weapons):
            sheet.weapons.append(clean_name(trait.text, "A weapon's name"))
    else:
        raise trait.refuse(_way_out(trait.text))


def _is_several_weapons(word: str) -> bool:
    """`2 pistols` is colour. Read as a skill, it could become the fighting skill."""
    count, _, rest = word.partition(" ")
    return count.isdecimal() and rest.endswith("s") and bool(_WEAPON.fullmatch(rest))


def _check_skill_name(trait: Trait, name: str) -> None:
    words = fold(name).split()
    if fold(name) == "initiative":
        raise trait.refuse("Fudge has no initiative trait: use /initiative mod: instead.")
    if words[-1] == "very":
        raise trait.refuse(f"The ladder is {listed(LADDER)}.")
    if field := _number_trait(name):
        raise trait.refuse(f"That takes a number, as in {field} 2.")
    if ladder_level(words[-1]) is not None or any(ladder_level(word) is not None for word in words[1:]):
        raise trait.refuse("Give each skill one level, and put commas between skills.")


def _remove(sheet: FudgeSheet, trait: Trait) -> None:
    """A trait may be named as the sheet shows it, or without its level or count."""
    name = (_on_the_ladder(trait) or trait.numbered() or (trait.text, 0))[0]
    word = fold(name)
    kept = [weapon for weapon in sheet.weapons if fold(trait.text) not in _ways_to_name(weapon)]
    if word in STANDING_STANCES:
        sheet.stance = "normal" if sheet.stance == word else sheet.stance
    elif field := _number_trait(word):
        setattr(sheet, field, getattr(_PLAIN, field))
    elif kept != sheet.weapons:
        sheet.weapons = kept
    elif not (sheet.forget(trait.text) or sheet.forget(name)):
        raise trait.missing()


def _ways_to_name(weapon: str) -> tuple[str, ...]:
    bare = _QUANTITY.sub("", fold(weapon))
    return fold(weapon), bare, bare.removesuffix("s"), f"{bare}s"


def _way_out(text: str) -> str:
    *name, last = text.split()
    if name and (word := nearest(last, LADDER)):
        return f"Did you mean {' '.join(name)[: limits.NAME]} {word}?"
    if close := nearest(text, [*FLAGS, *STANDING_STANCES, *(f"{field} 2" for field in RANGES)]):
        return f"Did you mean {close}?"
    example = text if is_word(text) and len(text) <= limits.NAME else "Fencing"
    return f"A skill needs a level, as in {example} Good, and traits need commas between them."
