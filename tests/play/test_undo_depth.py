"""Undo reaches back a hundred actions, however they were interleaved with earlier undos."""


async def test_a_hundred_actions_can_be_undone_and_no_more(table):
    await table.do("gm", "/encounter start")
    await table.do("gm", "/npc add name:Duke")
    for number in range(-60, 60):
        await table.do("gm", f"/set target:Duke initiative:{number}")
    for _ in range(5):
        await table.do("gm", "/set target:Duke bonus:1")
        await table.do("gm", "/undo")
    await table.restart()
    # Each action that was undone had pushed the same oldest one out of reach.
    for _ in range(99):
        await table.do("gm", "/undo")
    await table.expect("Duke", initiative=-40, bonus=0)
    assert "at most 100" in await table.refused("gm", "/undo")
