"""The demo's fights, set up with the same commands that anyone would type."""

from dataclasses import dataclass

Line = tuple[str, str, dict[str, str | int | bool]]
"""Who types which command, with which options."""

GM = "GM"


@dataclass(frozen=True)
class DemoTable:
    channel: str
    title: str
    players: tuple[str, str]
    setup: list[Line]
    things_to_try: str


TAVERN = DemoTable(
    channel="tavern",
    title="A tavern brawl (Fudge)",
    players=("Meg", "Jack"),
    setup=[
        (GM, "encounter start", {"rules": "fudge", "title": "Brawl at the Gilded Eel"}),
        (GM, "encounter house", {"rule": "hints", "value": "on"}),
        ("Meg", "character create", {"name": "Meg", "sheet": "Fencing Great, Acrobatics Good, favors 1"}),
        ("Jack", "character create", {"name": "Jack", "sheet": "Fencing Good, Acrobatics Great, boxes 4"}),
        ("Meg", "initiative", {}),
        ("Jack", "initiative", {}),
        (GM, "npc add", {"name": "Duke", "sheet": "Fencing Great, rapier"}),
        (GM, "npc add", {"name": "Guards", "sheet": "Halberd Mediocre, mook", "count": 3}),
        (GM, "npc auto", {"name": "Guards"}),
        (GM, "initiative", {}),
    ],
    things_to_try="Press **Attack**, or type `/stunt` and swing from the chandelier.",
)

BOARDING = DemoTable(
    channel="main-deck",
    title="A boarding action (Pyrates)",
    players=("Anne", "Tom"),
    setup=[
        (GM, "encounter start", {"rules": "pyrates", "title": "Boarding the Halcyon"}),
        (
            "Anne",
            "character create",
            {"name": "Anne", "sheet": "DEX 6, AGI 6, STR 5, Melee 5, Acrobatics 4, cutlass, pistol"},
        ),
        ("Tom", "character create", {"name": "Tom", "sheet": "DEX 6, Firearms 5, Dodge 4, knife, musket"}),
        ("Anne", "initiative", {"mod": 4, "reason": "first over the rail"}),
        ("Tom", "initiative", {}),
        (GM, "npc add", {"name": "Navy Captain", "hidden": True}),
        (GM, "npc add", {"name": "Marine", "sheet": "Melee 2, cutlass, mook", "count": 2}),
        (GM, "npc auto", {"name": "Marine"}),
        (GM, "target", {"target": "Anne", "as": "Marine 1"}),
        (GM, "target", {"target": "Anne", "as": "Marine 2"}),
        (GM, "initiative", {}),
    ],
    things_to_try="Anne is between two marines: try a sweep, or `/plan`. Tom has a loaded musket.",
)
