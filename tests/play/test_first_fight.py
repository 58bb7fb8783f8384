"""A newcomer's way in."""

from tests.harness import labels, text_of


async def test_the_first_command_rolls_dice_and_leads_with_the_outcome(table):
    reply = await table.do("meg", "/attack target:Guard skill:Good", dice="++00 -000")
    assert reply.text.startswith("**meg beats Guard by 4**")
    assert "`[+][+][ ][ ]` +2 · skill +1 = **3** (Superb)" in reply
    assert reply.labels == ["Damage 1", "Bonus +2"]

    reply = await table.press("meg", "Damage")
    assert "**Guard** 🟨⬜⬜ 1 scrape" in reply
    assert not any("Damage 1" in labels(message) for message in table.public())
    assert "Round 2" in text_of(table.tracker)
