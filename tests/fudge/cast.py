"""Short ways to set a Fudge fight up."""

TIE = "0000 0000"


async def start(table, options="", /, **sheets):
    """A fight run by `gm`. Meg and Jack are players' characters; any other name is an NPC."""
    await table.do("gm", f"/encounter start {options}")
    for name, sheet in sheets.items():
        if name in ("Meg", "Jack"):
            await table.do(name.lower(), f"/character create name:{name}", sheet=sheet)
            await table.do("gm", f"/encounter add user:{name.lower()}")
        else:
            await table.do("gm", f"/npc add name:{name}", sheet=sheet)


async def gm(table, *lines):
    for line in lines:
        await table.do("gm", line)


async def totals(table, who, line, dice=TIE):
    await table.do(who, line, dice)
    return (await table.state())["totals"]


async def next_round(table):
    await table.do("gm", "/next round:true")
