"""F5."""

import pytest

from tests.fudge.cast import TIE, gm, next_round, start

STUNT = "/stunt description:leap"


@pytest.mark.parametrize(
    ("options", "dice", "bonus", "acted"),
    [
        ("", "", 1, False),
        ("setup:true", "", 2, True),
        ("skill:Fair", "0000", 2, False),
        ("difficulty:Good setup:true", "+000", 3, True),
        ("difficulty:Good setup:true", "0000", 0, True),
        ("against:Duke", "+000 0000", 2, False),
        ("against:Duke", TIE, 0, False),
    ],
)
async def test_what_a_stunt_is_worth_and_costs(table, options, dice, bonus, acted):
    await start(table, Meg="", Duke="")
    await table.do("meg", f"{STUNT} {options}", dice)
    await table.expect("Meg", bonus=bonus, acted=acted)
    await table.refused("meg", f"{STUNT} setup:true")


async def test_even_a_failed_free_stunt_spends_the_scenes_allowance(table):
    await start(table, Meg="", Duke="")
    await table.do("meg", f"{STUNT} skill:Fair", "-000")
    await next_round(table)
    assert "no free stunt left" in await table.refused("meg", STUNT)
    await table.do("gm", f"{STUNT} as:Meg")
    await gm(table, "/encounter scene")
    await table.do("meg", STUNT)
    await next_round(table)
    await gm(table, "/encounter house rule:free_stunts value:2")
    await table.do("meg", STUNT)


async def test_a_stunt_is_not_counted_while_an_opponent_holds_a_bonus(table):
    await start(table, Meg="", Duke="")
    await gm(table, "/encounter house rule:free_stunts value:0", f"{STUNT} as:Duke")
    await table.refused("meg", STUNT)
    await gm(table, "/target target:Meg as:Duke")
    await table.do("meg", STUNT)
    await table.expect("Meg", bonus=1)


async def test_only_a_gm_sets_the_value_or_an_easy_difficulty(table):
    await start(table, Meg="", Duke="")
    for options in ("bonus:1", "difficulty:Mediocre", "difficulty:-1"):
        assert "Only a GM" in await table.refused("meg", f"{STUNT} {options}")
    assert "1 to 3" in await table.refused("gm", f"{STUNT} as:Meg bonus:4")
    assert "only counts in a roll" in await table.refused("meg", f"{STUNT} mod:1")
    await table.do("gm", f"{STUNT} as:Meg bonus:3 difficulty:Poor", "--00")
    await table.expect("Meg", bonus=3, acted=False)


async def test_the_better_stunt_stands_adds_to_a_won_bonus_and_counts_for_damage(table):
    await start(table, Meg="", Duke="")
    await gm(table, "/set target:Meg bonus:4")
    await table.do("meg", f"{STUNT} setup:true")
    await next_round(table)
    await table.do("meg", STUNT)
    await table.expect("Meg", bonus=6)
    assert (await table.do("meg", "/attack target:Duke", TIE)).labels == ["Damage 7", "Bonus +3"]
    await table.expect("Meg", bonus=0)
