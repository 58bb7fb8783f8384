"""P7 and P8."""

import pytest


@pytest.fixture(autouse=True)
async def sniper(deck):
    await deck.npc("Sniper", "Strength 9, Firearms 6, pistol x2, musket")
    await deck.player("Anne", "Melee 9, Dodge 4")


async def test_what_each_hindrance_adds_and_the_house_rule_that_changes_it(table, deck):
    for option, rule, added in [
        ("range:short", "range_short", 0),
        ("range:medium", "range_medium", 2),
        ("range:long", "range_long", 4),
        ("range:extreme", "range_extreme", 6),
        ("cover:partial", "cover_partial", 2),
        ("cover:heavy", "cover_heavy", 4),
        ("visibility:poor", "visibility_poor", 2),
        ("visibility:'very poor'", "visibility_very_poor", 4),
        ("under_fire:true", "under_fire", 2),
    ]:
        for value, difficulty in [(9, 24), ("default", 15 + added)]:
            await deck.house(**{rule: value})
            await table.do("gm", "/set target:Sniper loaded:1 acted:false")
            assert f"**{difficulty}**" in await table.do("gm", f"/shoot target:Anne {option}", dice="1 1")


async def test_the_card_shows_how_the_difficulty_was_built(table, deck):
    await deck.house(shot_difficulty=13)
    await table.do("gm", "/encounter light level:dark")
    reply = await table.do("gm", "/shoot target:Anne range:long cover:heavy under_fire:true", dice="1 1")
    assert "13 · long range +4 · heavy cover +4 · poor visibility +2 · under fire +2 = **25**" in reply
    await table.do("gm", "/encounter light level:'pitch black'")
    await deck.new_round()
    assert "= **24**" in await table.do("gm", "/shoot target:Anne difficulty:20", dice="1 1")
    await deck.new_round()
    assert "Difficulty: **13**" in await table.do("gm", "/shoot target:Anne visibility:clear", dice="1 1")


@pytest.mark.parametrize(
    ("answer", "dice", "damage"),
    [("Ignore", "", 5), ("Dodge", "1 1", 5), ("Dodge", "4 4", 4), ("Dodge", "5 4", None)],
)
async def test_the_margin_is_from_the_higher_of_defence_and_difficulty(table, answer, dice, damage):
    assert (await table.do("gm", "/shoot target:Anne", dice="4 3")).labels == ["Dodge", "Ignore"]
    await table.expect("Sniper", loaded=2, target=None)
    reply = await table.press("anne", answer, dice=dice)
    assert (f"pistol +3 = **{damage}**" if damage else "Anne dodges") in reply
    await table.expect("Anne", target=None, acted=False)


async def test_a_shot_is_dodged_by_default_but_any_skill_can_be_named(table):
    await table.do("gm", "/shoot target:Anne", dice="3 2")
    await table.do("gm", "/next round:true", dice="6 6")
    await table.expect(totals=[20])
    await table.do("gm", "/shoot target:Anne", dice="3 2")
    await table.do("anne", "/defend skill:Melee", dice="6 6")
    await table.expect(totals=[25])


async def test_under_ten_is_a_misfire_whatever_the_difficulty(table):
    assert "misfire" in await table.do("gm", "/shoot target:Anne difficulty:5 mod:-3", dice="1 1")
    await table.expect("Sniper", loaded=2, acted=True)


@pytest.mark.parametrize(("powder", "house", "limit"), [("damp", 0, 4), ("wet", 0, 7), ("damp", 6, 6)])
async def test_bad_powder_is_a_bare_roll_before_the_shot(table, deck, powder, house, limit):
    if house:
        await deck.house(misfire_damp=house)
    await table.do("gm", "/condition target:Sniper name:steady mod:1")
    assert "misfire" in await table.do("gm", f"/shoot target:Anne powder:{powder}", dice=f"2 {limit - 2}")
    await deck.new_round()
    await table.do("gm", f"/shoot target:Anne powder:{powder}", dice=f"3 {limit - 2} 1 1")
    await table.expect(totals=[limit + 1, 13])
    await table.expect("Sniper", loaded=1)


async def test_a_shot_that_lapses_is_spent(table, deck):
    await deck.npc("Cook")
    await table.do("gm", "/shoot target:Anne", dice="6 6")
    await table.refused("gm", "/attack as:Cook target:Anne")
    await table.do("anne", "/encounter leave")
    await table.expect("Sniper", loaded=2, acted=True)


async def test_there_must_be_a_loaded_gun_in_hand(table):
    assert "no gun" in await table.refused("anne", "/shoot target:Sniper")
    assert "no gun" in await table.refused("gm", "/shoot target:Anne weapon:fists")
    assert "loaded" in await table.refused("gm", "/reload")
    await table.do("gm", "/set target:Sniper loaded:2")
    assert "/reload" in await table.refused("gm", "/shoot target:Anne weapon:musket")
    await table.refused("gm", "/set target:Sniper loaded:4")
    await table.do("gm", "/condition target:Sniper name:disarmed")
    for command in ("/shoot target:Anne", "/reload", "/attack target:Anne weapon:pistol"):
        assert "disarmed" in await table.refused("gm", command)


async def test_each_gun_keeps_its_progress(table, deck):
    await table.do("gm", "/set target:Sniper loaded:0")
    musket = "weapon:musket"
    for weapon, loaded in [(musket, 0), ("", 0), ("", 0), (musket, 0), ("", 1), (musket, 1), (musket, 2)]:
        await table.do("gm", f"/reload {weapon}")
        await table.expect("Sniper", loaded=loaded, acted=True)
        await deck.new_round()
    await table.do("gm", "/encounter scene")
    await table.expect("Sniper", loaded=3)


async def test_loading_times_are_house_rules(table, deck):
    await deck.house(load_pistol=1, load_musket=2)
    await table.do("gm", "/set target:Sniper loaded:1")
    assert "pistol is loaded" in await table.do("gm", "/reload")
    await deck.new_round()
    assert "turn 1 of 2" in await table.do("gm", "/reload")


async def test_a_sheet_shows_which_guns_are_loaded_and_leaving_loads_them(table, deck):
    await deck.player("Jack", "pistol, musket")
    await table.do("gm", "/set target:Jack loaded:1")
    assert "pistol loaded · musket empty" in await table.do("jack", "/character show")
    await table.do("jack", "/encounter leave")
    assert "pistol loaded · musket loaded" in await table.do("jack", "/character show")
