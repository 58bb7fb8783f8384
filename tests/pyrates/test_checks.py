"""P1 and P9: checks and stunts."""

import pytest


@pytest.mark.parametrize(
    ("mod", "verdict"),
    [
        (4, "fails badly"),
        (5, "fails"),
        (8, "fails"),
        (9, "succeeds"),
        (13, "succeeds"),
        (14, "succeeds with style"),
        (18, "succeeds with style"),
        (19, "succeeds superbly"),
    ],
)
async def test_the_bands_of_an_unopposed_roll(table, deck, mod, verdict):
    await deck.player("Anne")
    reply = await table.do("anne", f"/check skill:Running mod:{mod}", dice="1 1")
    assert reply.text.startswith(f"**Anne {verdict}**") and "untrained" in reply
    assert ("bad failure" in reply) == (mod == 4)


async def test_a_low_roll_that_reaches_its_difficulty_is_no_bad_failure(table, deck):
    await deck.player("Anne")
    reply = await table.do("anne", "/check skill:Running difficulty:6", dice="1 1")
    assert "succeeds" in reply and "bad failure" not in reply
    await table.expect("Anne", acted=False)
    assert "number" in await table.refused("anne", "/check skill:Running difficulty:Good")


async def test_which_attribute_a_skill_goes_with(table, deck):
    await deck.player(
        "Anne", "DEX 10, AGI 20, WIT 30, STR 40, Brawling 1, Seamanship 2, Navigation 3 (Wits), Persuasion 4"
    )
    await deck.npc("Bosun")
    for command, base in [
        ("/check skill:Brawling", 11),
        ("/check skill:seam", 22),
        ("/check skill:Navigation", 33),
        ("/check skill:Navigation attribute:Strength", 43),
        ("/check attribute:Strength", 40),
        ("/check skill:Strength", 40),
        ("/check skill:per attribute:Wits", 34),
        ("/check skill:Cooking attribute:Wits", 30),
        ("/stunt description:talk skill:Persuasion", 24),
        ("/attack target:Bosun skill:Persuasion mod:-14", 0),
    ]:
        await table.do("gm", "/set target:Anne acted:false bonus:0")
        await table.do("anne", command, dice="1 1 1 1" if "attack" in command else "1 1")
        assert (await table.state())["totals"][0] == base + 2, command


async def test_a_check_asks_for_an_unusual_skills_attribute_and_refuses_a_near_miss(table, deck):
    await deck.player("Anne", "Wits 6, Navigation 3")
    assert "Did you mean Navigation" in await table.refused("anne", "/check skill:Navigaton")
    assert "attribute" in await table.refused("anne", "/check skill:Navigation")
    await table.press("anne", "Wits", dice="3 3")
    await table.expect(totals=[15])


async def test_a_stunt_is_worth_two_or_three_and_the_better_stands(table, deck):
    await deck.player("Anne", "Acrobatics 6")
    await deck.npc("Bosun")
    for dice, bonus in [("2 2", 0), ("5 4", 2), ("5 5", 3), ("3 2", 3), ("1 1", 3)]:
        await table.do("anne", "/stunt description:swing", dice=dice)
        await table.expect("Anne", bonus=bonus, acted=True)
        await deck.new_round()


async def test_a_stunts_bonus_is_for_one_attack_and_no_defence(table, deck):
    await deck.player("Anne", "Acrobatics 9, auto-defend")
    await deck.npc("Bosun")
    await table.do("gm", "/stunt as:Anne description:swing bonus:1", dice="6 6")
    await table.do("gm", "/attack target:Anne", dice="1 1 1 1")
    await table.expect(totals=[6, 6])
    await table.do("anne", "/attack target:Bosun", dice="1 1 6 6")
    await table.expect(totals=[7, 16])
    await table.expect("Anne", bonus=0)


async def test_a_stunt_against_someone_must_beat_their_better_defence(table, deck):
    await deck.player("Anne", "Acrobatics 3")
    await deck.npc("Bosun", "Melee 1, Dodge 3")
    await table.do("anne", "/stunt description:trip against:Bosun", dice="6 6 6 6")
    await table.expect("Anne", bonus=0)
    await deck.new_round()
    await table.do("anne", "/stunt description:trip against:Bosun", dice="2 1 1 1")
    await table.expect(totals=[10, 9])
    await table.expect("Anne", bonus=2, target=None)


async def test_what_is_the_gms_or_the_other_games_is_refused_by_name(table, deck):
    await deck.player("Anne")
    await deck.npc("Bosun")
    for who, command, named in [
        ("anne", "/stunt description:x difficulty:14", "GM"),
        ("anne", "/stunt description:x bonus:3", "GM"),
        ("gm", "/stunt description:x bonus:4", "bonus"),
        ("anne", "/stunt description:x setup:false", "setup"),
        ("anne", "/attack target:Bosun stance:normal", "stance"),
        ("anne", "/attack target:Bosun spread:1", "spread"),
        ("anne", "/stance stance:normal", "stance"),
        ("anne", "/favor spend", "favor"),
        ("gm", "/set target:Anne checks:0", "checks"),
    ]:
        assert named in await table.refused(who, command)
