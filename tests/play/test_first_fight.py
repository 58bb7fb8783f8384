"""A newcomer's way in."""

from tests.harness import labels, open_table, text_of


async def test_the_first_command_rolls_dice_and_leads_with_the_outcome(table):
    reply = await table.do("meg", "/attack target:Guard skill:Good", dice="++00 -000")
    assert reply.text.startswith("**meg beats Guard by 4**")
    assert "`[+][+][ ][ ]` +2 · skill +1 = **3** (Superb)" in reply
    assert reply.labels == ["Damage 1", "Bonus +2"]

    reply = await table.press("meg", "Damage")
    assert "**Guard** 🟨⬜⬜ 1 scrape" in reply
    assert not any("Damage 1" in labels(message) for message in table.public())
    assert "Round 2" in text_of(table.tracker)


async def test_a_database_in_memory_will_do_for_a_try():
    async with open_table("sqlite+aiosqlite://") as table:
        await table.do("meg", "/attack target:Guard", dice="0000 0000")
        table.bot.store.channels.cache.clear()
        await table.expect(round=2, order=["meg", "Guard"])
