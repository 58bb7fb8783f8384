"""A Pyrates fight to start from. Unless a sheet says otherwise every roll is 4 + 2d6."""

import pytest


class Deck:
    def __init__(self, table):
        self.table = table

    async def player(self, name, sheet=""):
        await self.table.do(
            name.lower(), f"/character create name:{name} rules:pyrates", sheet=sheet or "DEX 4"
        )
        await self.table.do("gm", f"/encounter add user:{name.lower()}")

    async def npc(self, name, sheet="DEX 4", target=None):
        await self.table.do("gm", f"/npc add name:{name}", sheet=sheet)
        if target:
            await self.table.do("gm", f"/target as:{name} target:{target}")

    async def house(self, **rules):
        for rule, value in rules.items():
            await self.table.do("gm", f"/encounter house rule:{rule} value:{value}")

    async def rank(self, *names):
        """Give initiative in this order, which makes it bind."""
        for place, name in enumerate(names):
            await self.table.do("gm", f"/set target:{name} initiative:{20 - place}")

    async def new_round(self):
        await self.table.do("gm", "/next round:true")


@pytest.fixture
async def deck(table):
    await table.do("gm", "/encounter start rules:pyrates")
    return Deck(table)
