"""P1: attribute + skill, and what else goes into a roll."""

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import Roll, Term, nonzero, total_of
from bot.rules.game import NeedsOption
from bot.rules.names import clean_name, fold, match, misspelt, number_in, quoted
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.sheet import attribute_named
from bot.rules.pyrates.tables import ATTRIBUTES, SKILLS

_COMMON = {fold(name): name for name in SKILLS}


def ability(
    pirate: Pirate, text: str, attribute: str | None = None, usual: str | None = "Dexterity"
) -> list[Term]:
    """The attribute and the skill. `usual` is the attribute for a skill that has none of its own."""
    # On a sheet with Persuasion, "per" is that skill rather than Perception.
    if (alone := attribute_named(text)) and (fold(text) == fold(alone) or not pirate.sheet.skill_like(text)):
        names = [alone] if attribute in (None, alone) else [str(attribute), alone]
        return [Term(name, pirate.sheet.attribute(name)) for name in names]
    skill, own = _skill(pirate, text)
    attribute = attribute or own or usual
    if attribute is None:
        raise NeedsOption(f"Which attribute goes with {quoted(text)}?", "attribute", list(ATTRIBUTES))
    return [Term(attribute, pirate.sheet.attribute(attribute)), skill]


def _skill(pirate: Pirate, text: str) -> tuple[Term, str | None]:
    sheet = pirate.sheet
    common = _COMMON.get(fold(text))
    if not common and (number := number_in(text)) is not None:
        return Term("skill", limits.within("skill", number)), None
    if skill := sheet.skill(common) if common else sheet.skill_like(text):
        return Term(skill.name, skill.level), skill.attribute or SKILLS.get(skill.name)
    if not common and (meant := misspelt(text, (skill.name for skill in sheet.skills))):
        raise Refusal(f"{pirate.name} has no skill {quoted(text)}. Did you mean {meant}?")
    name = common or match(text, {name: name for name in SKILLS}) or clean_name(text, "A skill's name")
    return Term(f"{name} (untrained)", 0), SKILLS.get(name)


def attribute_of(pirate: Pirate, skill: str) -> str | None:
    """What a skill goes with wherever it is used, if the sheet or the rules say."""
    known = pirate.sheet.skill(skill)
    return (known.attribute if known else None) or SKILLS.get(skill)


def burdens(pirate: Pirate, mod: int = 0) -> list[Term]:
    return nonzero(Term("wounds", pirate.felt), *pirate.condition_terms(), Term("mod", mod))


def better_defence(pirate: Pirate) -> str:
    return "Dodge" if total_of(ability(pirate, "Dodge")) > total_of(ability(pirate, "Melee")) else "Melee"


class Defence(Struct, array_like=True):
    ability: list[Term]
    mod: int = 0

    @classmethod
    def using(cls, pirate: Pirate, skill: str) -> "Defence":
        return cls(ability(pirate, skill))

    def roll(self, play: PyratesPlay, pirate: Pirate) -> Roll:
        level = nonzero(Term(f"after {1 - pirate.level} actions", pirate.level))
        return play.roll(pirate, [*self.ability, *level, *burdens(pirate, self.mod)])
