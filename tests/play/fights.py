"""Small fights to start tests from, in either game."""

from bot.rules.registry import GAMES
from bot.service.caller import Caller

SHEETS = {
    "fudge": ("Fencing Good, Acrobatics Good, boxes 10, favors 1", "Fencing Fair, boxes 10"),
    "pyrates": (
        "DEX 5, Melee 4, Acrobatics 4, Firearms 4, cutlass, pistol",
        "Melee 4, Firearms 3, club, musket",
    ),
}
assert SHEETS.keys() == GAMES.keys(), "a new game needs sheets here"


async def duel(table, game="fudge", *players):
    """Meg and anyone else named, then the Duke, with nobody having rolled."""
    hero, villain = SHEETS[game]
    await table.do("gm", f"/encounter start rules:{game}")
    for player in ("meg", *players):
        await table.do(player, f'/character create name:{player.title()} sheet:"{hero}"')
        await table.do("gm", f"/encounter add user:{player}")
    await table.do("gm", f'/npc add name:Duke sheet:"{villain}"')


async def play_of(table):
    """The stored state, for checks that the export is too coarse for."""
    sitting = await table.bot.desk.service.look(Caller(table.guild.id, table.channel.id, 0, "", 0))
    return sitting.play if sitting.table.encounter else None
