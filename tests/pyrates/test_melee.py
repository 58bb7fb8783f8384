"""P4-P6, and what becomes of their prompts (T7)."""

import pytest

from tests.harness import labels

UNHURT, SCRATCH, HURT, VERY_HURT = [0] * 5, [1, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 0, 0]


@pytest.fixture
async def surrounded(deck):
    """Anne, between two NPCs who are lower in the order than they joined."""
    await deck.player("Anne", "Melee 2, cutlass, pistol")
    await deck.npc("Cook", target="Anne")
    await deck.npc("Bosun", target="Anne")
    await deck.rank("Anne", "Bosun", "Cook")


@pytest.fixture
async def two_players(table, deck):
    await deck.npc("Bosun", "Melee 2, cutlass, pistol")
    for name in ("Anne", "Jack"):
        await deck.player(name, "Melee 1, Dodge 2, Seamanship 3")
        await table.do(name.lower(), "/target target:Bosun")


@pytest.mark.parametrize(("sheet", "skill"), [("Melee 2, Dodge 2", "Melee"), ("Agility 5", "Dodge")])
async def test_those_not_asked_use_the_better_defence_and_a_tie_blocks(table, deck, sheet, skill):
    await deck.player("Anne", sheet)
    await deck.npc("Bosun", sheet)
    reply = await table.do("anne", f"/attack target:Bosun skill:{skill}", dice="1 1 1 1")
    assert reply.text.count(skill) == 2 and "blocked" in reply and reply.text.count("bad failure") == 1
    await table.expect("Bosun", wounds=UNHURT, target="Anne", acted=False)


async def test_players_share_the_buttons_and_the_dice_wait_for_the_last(table, two_players):
    await table.do("gm", "/attack target:Jack")
    await table.expect(waiting=["Anne", "Jack"])
    await table.refused("meg", "press Parry")
    await table.press("jack", "Parry")
    await table.refused("jack", "press Dodge")
    for command in ("/target", "/next", "/stunt description:x", "/plan actions:run", "/attack target:Bosun"):
        assert "waiting for Anne" in await table.refused("jack", command)
    await table.restart()
    await table.do("anne", "/defend skill:Seamanship mod:1", dice="1 1 1 1 1 1")
    await table.expect(totals=[8, 10, 7], waiting=[])
    await table.expect("Jack", wounds=HURT)


async def test_a_forced_round_defends_and_then_wounds_the_named_target(table, two_players):
    await table.do("gm", "/attack target:Jack")
    await table.do("gm", "/next round:true", dice="3 2 1 1 2 2")
    await table.expect(totals=[11, 8, 10], round=2)
    await table.expect("Jack", wounds=HURT)
    await table.expect("Anne", wounds=UNHURT)


async def test_the_blow_goes_on_without_a_defender_who_leaves(table, two_players):
    await table.do("gm", "/attack target:Jack")
    await table.press("anne", "Dodge")
    await table.do("jack", "/encounter leave", dice="2 1 1 1")
    await table.expect("Anne", wounds=HURT)


async def test_an_unrolled_attack_that_lapses_costs_nothing(table, two_players):
    await table.do("gm", "/set target:Bosun bonus:2")
    await table.do("gm", "/attack target:Jack weapon:pistol")
    assert "lapses" in await table.do("gm", "/wound target:Jack level:ko")
    await table.expect("Bosun", acted=False, loaded=1, bonus=2, target=None)


@pytest.mark.parametrize(
    ("command", "weapon", "loaded"),
    [("/condition target:Bosun name:disarmed", "fists", 1), ("/set target:Bosun loaded:0", "club", 0)],
)
async def test_a_weapon_lost_before_the_roll_does_not_strike(table, two_players, command, weapon, loaded):
    await table.do("gm", "/attack target:Jack weapon:pistol")
    await table.do("gm", command)
    assert f"margin +1 · {weapon}" in await table.press("jack", "Knock aside", dice="1 1 1 1")
    await table.expect("Bosun", loaded=loaded)


async def test_a_pistol_is_knocked_aside_with_melee_by_its_target_alone(table, two_players):
    assert "sweep" in await table.refused("gm", "/attack target:Jack weapon:pistol sweep:left")
    assert (await table.do("gm", "/attack target:Jack weapon:pistol")).labels == ["Knock aside"]
    await table.expect(waiting=["Jack"])
    await table.do("gm", "/next round:true", dice="2 2 2 2")
    await table.expect(totals=[10, 9])
    await table.expect("Jack", wounds=HURT)
    await table.expect("Bosun", loaded=0)


async def test_a_pistol_under_ten_misfires_with_no_defence(table, surrounded):
    assert "Melee" in await table.refused("anne", "/attack target:Cook weapon:pistol skill:Firearms")
    assert "misfire" in await table.do("anne", "/attack target:Cook weapon:pistol", dice="2 1")
    await table.expect("Anne", loaded=0, acted=True)


async def test_a_musket_is_a_club_with_strength_and_stays_loaded(table, deck):
    await deck.player("Anne", "Strength 6, musket")
    await deck.npc("Bosun")
    assert "as a club" in await table.do("anne", "/attack target:Bosun weapon:musket", dice="2 1 1 1")
    await table.expect("Bosun", wounds=HURT)
    await table.expect("Anne", loaded=1)


async def test_the_only_one_beaten_is_wounded_even_if_not_named(table, surrounded):
    await table.do("anne", "/attack target:Cook", dice="1 1 1 1 6 6")
    await table.expect(waiting=[])
    await table.expect("Bosun", wounds=HURT)


async def test_past_five_the_victim_is_picked_from_a_menu_and_defaults_to_the_first(table, deck):
    await deck.player("Anne", "Melee 2")
    await table.do("gm", "/npc add name:Swab count:7")
    for number in range(1, 8):
        await table.do("gm", f"/target target:Anne as:'Swab {number}'")
    reply = await table.do("anne", "/attack target:'Swab 1'", dice="1 1 6 6" + " 1 1" * 6)
    assert labels(reply.messages[-1]) == [f"Wound Swab {number} (Scratch)" for number in range(2, 8)]
    assert len(reply.messages[-1].components[0].children) == 1
    await table.press("anne", "Wound Swab 7")
    await table.expect("Swab 7", wounds=SCRATCH)
    await deck.new_round()
    await table.do("anne", "/attack target:'Swab 1'", dice="1 1 6 6" + " 1 1" * 6)
    await deck.new_round()
    await table.expect("Swab 2", wounds=SCRATCH)


async def test_a_rolled_attack_that_lapses_ends_the_turn(table, deck, surrounded):
    await deck.npc("Drummer")
    await table.do("anne", "/plan actions:fight,fight")
    await table.do("anne", "/attack target:Cook", dice="1 1 1 1 1 1")
    await table.do("gm", "/npc remove name:Cook")
    await table.refused("anne", "press Wound Cook")
    await table.do("gm", "/npc remove name:Bosun")
    await table.expect(waiting=[], turn="Drummer")


@pytest.mark.parametrize(
    ("way", "absorb", "bosun", "cook"),
    [
        ("left", 2, VERY_HURT, SCRATCH),
        ("right", 2, HURT, HURT),
        ("left", 0, VERY_HURT, HURT),
        ("right", 50, SCRATCH, HURT),
    ],
)
async def test_a_sweep_runs_along_the_order(table, deck, surrounded, way, absorb, bosun, cook):
    await deck.house(sweep_absorb=absorb)
    reply = await table.do("anne", f"/attack target:Cook sweep:{way}", dice="2 1 1 1 2 1")
    assert "Left to right: Bosun, Cook" in reply and reply.text.count("Damage:") == 2
    await table.expect("Bosun", wounds=bosun)
    await table.expect("Cook", wounds=cook)


async def test_health_rolls_follow_a_sweep_in_initiative_order(table, surrounded):
    await table.do("anne", "/attack target:Cook sweep:right", dice="4 3 1 1 2 1 6 6 1 1")
    rolls = (await table.state())["rolls"]
    assert [(roll["who"], roll["total"]) for roll in rolls[3:]] == [("Bosun", 20), ("Cook", 10)]
