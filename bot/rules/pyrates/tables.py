"""Pyrates' numbers. Those that are our rulings are house rules."""

from bot.rules.house import HouseRule

ATTRIBUTES = ("Strength", "Wits", "Dexterity", "Agility", "Health", "Charisma", "Perception", "Will")
USUAL_ATTRIBUTE = 4
SKILLS = {
    **dict.fromkeys(("Melee", "Firearms", "Brawling"), "Dexterity"),
    **dict.fromkeys(("Dodge", "Acrobatics", "Seamanship", "Running", "Jumping"), "Agility"),
}
BAD_FAILURE, SUCCESS, STYLE, SUPERB = 10, 15, 20, 25
MISFIRE_UNDER = 10
MOST_ACTIONS = 10

WOUNDS = ("Scratch", "Hurt", "Very Hurt", "Incapacitated", "K.O.")
WOUND_KEYS = ("scratch", "hurt", "very hurt", "incapacitated", "ko")
SCRATCH, HURT, VERY_HURT, INCAPACITATED, KO = range(5)
BOXES = (4, 3, 2, 1, 1)


def _table(prefix: str, meaning: str, values: dict[str, int], low: int = 0) -> dict[str, HouseRule]:
    return {
        key: HouseRule(f"{prefix}_{key.replace(' ', '_')}", value, meaning.format(key), low)
        for key, value in values.items()
    }


FREE_ORDER = HouseRule("free_order", 0, "anyone may act at any time, whatever the initiative", high=1)
SWEEP_ABSORB = HouseRule("sweep_absorb", 2, "damage that each body takes out of a sweep")
DAMAGE = _table(
    "damage",
    "damage: {}",
    {
        "fists": 0,
        "club": 1,
        "knife": 1,
        "cutlass": 2,
        "rapier": 2,
        "sword": 2,
        "axe": 3,
        "pistol": 3,
        "musket": 4,
    },
)
LEAST_DAMAGE = _table(
    "wound", "least damage for {}", {"hurt": 3, "very hurt": 5, "incapacitated": 7, "ko": 9}, low=1
)
SHOT = HouseRule("shot_difficulty", SUCCESS, "a shot's difficulty before anything is added")
RANGE = _table("range", "added at {} range", {"short": 0, "medium": 2, "long": 4, "extreme": 6})
COVER = _table("cover", "added for {} cover", {"partial": 2, "heavy": 4})
VISIBILITY = _table("visibility", "added in {} visibility", {"poor": 2, "very poor": 4})
UNDER_FIRE = HouseRule("under_fire", 2, "added when the shooter is under fire")
POWDER = _table("misfire", "{} powder misfires on this or less", {"damp": 4, "wet": 7})
LOADING = _table("load", "turns to load a {}", {"pistol": 3, "musket": 4}, low=1)

HOUSE_RULES = (
    FREE_ORDER,
    SWEEP_ABSORB,
    SHOT,
    UNDER_FIRE,
    *(
        rule
        for table in (RANGE, COVER, VISIBILITY, POWDER, LOADING, DAMAGE, LEAST_DAMAGE)
        for rule in table.values()
    ),
)
