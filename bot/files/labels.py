"""What a column heading, a JSON key or a stat block's label stands for."""

import re
from enum import Enum, auto


class Role(Enum):
    NAME = auto()
    RULES = auto()
    LIST = auto()
    NOTE = auto()
    TRAIT = auto()


_LABELS = {
    Role.NAME: "name, character, character name, char name, full name, npc, npc name, pc, pc name, "
    "monster, creature",
    Role.RULES: "rule, ruleset, rule set, game, system, game system",
    Role.LIST: "sheet, character sheet, stat, stat block, trait, skill, attribute, abilities, weapon, gun, "
    "gift, fault, gifts and fault, flag, gear, equipment",
    Role.NOTE: "note, gm note, comment, remark, description, background, bio, player, player name, "
    "played by, owner, portrait, image, url, email, timestamp, date, created, updated, id, no, index, "
    "row, unnamed",
}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split(", ")}


def role_of(label: str) -> Role:
    """Look past letter case, punctuation, plurals and numbering: "WEAPON_2" is "Weapons"."""
    if label == "#":
        return Role.NOTE
    key = " ".join(re.findall(r"[^\W\d_]+", label.casefold().replace("&", " and ").replace("(s)", "")))
    role = _ROLES.get(key) or _ROLES.get(key.removesuffix("s"), Role.TRAIT)
    # "Monster 2" is somebody's name, not a label.
    return Role.TRAIT if role is Role.NAME and re.search(r"\d", label) else role
