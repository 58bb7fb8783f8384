"""P10 and P11."""

import pytest

WEAPONS = {"fists": 0, "club": 1, "knife": 1, "cutlass": 2, "rapier": 2, "sword": 2, "axe": 3}
WEAPONS |= {"pistol": 3, "musket": 4}


async def test_each_weapons_damage_and_its_house_rule(table, deck):
    await deck.npc("Bosun", "Strength 5, Melee 9, Firearms 9, " + ", ".join(WEAPONS))
    await deck.npc("Dummy", "Melee 9")
    await deck.house(wound_incapacitated=90, wound_ko=99)
    for weapon, damage in WEAPONS.items():
        for value, expected in [(7, 7), ("default", damage)]:
            await deck.house(**{f"damage_{weapon}": value})
            await table.do("gm", "/set target:Bosun acted:false loaded:2")
            await table.do("gm", "/heal target:Dummy what:all")
            command = "/shoot" if weapon == "musket" else "/attack"
            reply = await table.do("gm", f"{command} target:Dummy weapon:{weapon}", dice="2 1 1 1")
            strength = weapon not in ("pistol", "musket")
            assert f"= **{1 + expected + strength}**" in reply, weapon


async def test_the_default_weapon_is_the_first_that_is_no_gun(table, deck):
    await deck.player("Anne", "Strength 0, pistol, harpoon (damage 2), axe")
    await deck.npc("Bosun")
    assert "Use fists, pistol" in await table.refused("anne", "/attack target:Bosun weapon:sword")
    reply = await table.do("anne", "/attack target:Bosun", dice="2 1 1 1")
    assert "harpoon +2 · Strength −4 = **1** (the least there is)" in reply
    await table.do("gm", "/condition target:Anne name:Disarmed")
    await deck.new_round()
    assert "fists" in await table.do("anne", "/attack target:Bosun", dice="2 1 1 1")


@pytest.mark.parametrize(
    ("house", "rows"),
    [
        ({}, [0, 0, 1, 1, 2, 2, 3, 3, 4]),
        (
            {"wound_hurt": 2, "wound_very_hurt": 3, "wound_incapacitated": 4, "wound_ko": 6},
            [0, 1, 2, 3, 3, 4],
        ),
    ],
)
async def test_the_wound_that_damage_deals(table, deck, house, rows):
    await deck.house(**house)
    await deck.npc("Bosun")
    for damage, row in enumerate(rows, 1):
        await table.do("gm", f"/wound target:Bosun amount:{damage}", dice="6 6" if row == 3 else "")
        await table.expect("Bosun", wounds=[int(one == row) for one in range(5)], down=row == 4)
        await table.do("gm", "/heal target:Bosun what:all")


async def test_the_penalty_waits_for_a_pause_but_eases_at_once(table, deck):
    await deck.player("Anne")
    await table.do("anne", "/wound level:hurt")
    await table.do("gm", "/encounter scene")
    await table.do("anne", "/wound level:'very hurt'")
    await table.do("anne", "/wound level:'very hurt'")
    await table.do("anne", "/heal")
    await table.expect("Anne", wounds=[0, 1, 1, 0, 0], penalty=-1)
    await table.do("gm", "/encounter scene")
    await table.do("anne", "/check attribute:Wits", dice="1 1")
    await table.expect(totals=[4])
    await table.do("gm", "/heal target:everyone")
    await table.expect("Anne", penalty=-1)


async def test_the_health_roll_takes_what_is_felt_so_far_and_comes_with_every_wound(table, deck):
    await deck.player("Anne", "Health 5, Will 6")
    await table.do("gm", "/wound target:Anne level:hurt")
    await table.do("gm", "/encounter scene")
    await table.do("gm", "/condition target:Anne name:rum mod:1")
    await table.do("gm", "/wound target:Anne level:incapacitated", dice="2 2")
    await table.expect("Anne", down=False, penalty=-2)
    await table.do("gm", "/wound target:Anne level:scratch", dice="2 2")
    await table.expect(totals=[14])
    await table.do("gm", "/wound target:Anne level:scratch")
    await table.do("gm", "/encounter scene")
    await table.do("gm", "/heal target:Anne what:minor")
    await table.expect("Anne", down=True, wounds=[0, 1, 0, 1, 0])


async def test_a_second_incapacitating_wound_is_a_knockout_with_no_roll(table, deck):
    await deck.npc("Bosun")
    await table.do("gm", "/set target:Bosun wounds:0,0,0,1,0")
    assert "marked as K.O." in await table.do("gm", "/wound target:Bosun amount:7")
    await table.do("gm", "/heal target:Bosun")
    await table.expect("Bosun", down=True, wounds=[0, 0, 0, 1, 0])
    await table.do("gm", "/heal target:Bosun")
    await table.expect("Bosun", down=False)


async def test_a_mook_falls_to_a_scratch_that_is_marked_as_hurt(table, deck):
    await table.do("gm", "/npc add name:Swab sheet:mook count:1")
    await table.do("gm", "/npc add name:swab sheet:mook count:2")
    await table.expect(order=["Swab 1", "swab 2", "swab 3"])
    await table.do("gm", "/set target:'Swab 1' wounds:4,0,0,0,0")
    await table.do("gm", "/wound target:'Swab 1' amount:1")
    await table.do("gm", "/wound target:'Swab 2' amount:7")
    assert [one["down"] for one in (await table.state())["combatants"]] == [True, True, False]


async def test_wounds_given_by_hand_must_make_sense(table, deck):
    await deck.npc("Bosun")
    for command, named in [
        ("/set wounds:1,2", "five counts"),
        ("/set wounds:5,0,0,0,0", "0 to 4"),
        ("/wound amount:0", "1 to 99"),
        ("/wound amount:1 level:hurt", "not both"),
    ]:
        assert named in await table.refused("gm", f"{command} target:Bosun")


async def test_between_fights_a_wound_is_felt_at_once_and_carried_into_the_next(table):
    await table.do("anne", "/character create name:Anne sheet:'Wits 6'")
    await table.do("anne", "/wound level:hurt")
    assert "= **7**" in await table.do("anne", "/check attribute:Wits", dice="1 1")
    assert "passes out" in await table.do("anne", "/wound amount:7", dice="4 3")
    await table.do("gm", "/encounter start rules:pyrates")
    assert "healed" in await table.refused("anne", "/initiative")
    await table.do("anne", "/heal")
    await table.do("anne", "/initiative", dice="1 1")
    await table.expect("Anne", initiative=5, penalty=-1, wounds=[0, 1, 0, 0, 0])


async def test_the_end_of_a_fight_brings_the_penalty(table, deck):
    await deck.player("Anne")
    await table.do("gm", "/wound target:Anne amount:5")
    await table.do("gm", "/encounter end")
    assert "= **4**" in await table.do("anne", "/check attribute:Wits", dice="1 1")
