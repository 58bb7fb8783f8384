import pytest

from bot.dice.parser import check_macro, parse
from bot.dice.render import render
from bot.dice.roller import roll_all
from bot.dice.words import macro_name
from bot.refusal import Refusal

MACROS = {"sneak": "1d6+1", "stats": "2x d6 # Stats", "dagger": "sneak - 1", "fate": "4dF", "épée": "d8"}


def shown(text):
    return render(roll_all(parse(text, MACROS), lambda sides: 3))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SNEAK * 2", "**8** = (1d6 (3) + 1) \\[sneak\\] × 2"),
        ("dagger", "dagger\n**3** = (1d6 (3) + 1) \\[sneak\\] − 1"),
        ("stats", "Stats\n**3** = 1d6 (3)\n**3** = 1d6 (3)"),
        ("2 Épée lunge", "lunge\n**3** = 1d8 (3)\n**3** = 1d8 (3)"),
        ("fate - 2", "**2** (Great) = (4dF `[+][+][+][+]`) \\[fate\\] − 2"),
    ],
)
def test_macros_roll_alone_or_as_a_bracketed_term(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [("stats + 1", "several rolls"), ("11x stats", "20 rolls"), ("1 + sneek", "macro sneak")],
)
def test_misuse_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        shown(text)


def test_a_macro_cannot_come_back_to_itself():
    with pytest.raises(Refusal, match="itself"):
        check_macro("sneak", "dagger + 1", MACROS)
    assert check_macro(" Stab ", "dagger + 1", MACROS) == "stab"


def test_macros_cannot_multiply_without_end():
    doubling = {f"m{n}": f"m{n + 1}+m{n + 1}" for n in range(18)} | {"m18": "1"}
    with pytest.raises(Refusal, match="2,000 characters"):
        parse("m0", doubling)


def test_dice_in_macros_count_toward_the_limit():
    with pytest.raises(Refusal, match="1,000 dice"):
        parse("horde + horde", {"horde": "501d6"})


@pytest.mark.parametrize(
    "name", ["", "d", "d20", "dF", "dfoo", "kh3", "adv", "x2", "xd6", "2h", "a b", "a-b", "a" * 41]
)
def test_names_like_notation_are_refused(name):
    with pytest.raises(Refusal):
        macro_name(name)


@pytest.mark.parametrize("name", ["dagger", "disarm", "xbow", "roll", "attack2", "fire_bolt", "épée"])
def test_an_accepted_name_can_be_used_anywhere(name):
    macros = {macro_name(name): "7"}
    results = roll_all(parse(f"2 {name}; 2x {name}; d1+{name}", macros), lambda sides: 1)
    assert [result.total for result in results] == [7, 7, 7, 7, 8]
