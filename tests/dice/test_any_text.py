import random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice import limits
from bot.dice.parser import parse
from bot.dice.render import render
from bot.dice.roller import roll_all
from bot.refusal import Refusal

MACROS = {"sneak": "3d6", "loop": "loop", "stats": "6x 4d6kh3"}
TOKENS = [*"0169 +-*/()[];#!<>=dkxe%−", "d6", "4dF", "999", "kh", "ro", "rr", "adv", " hit", *MACROS]
TERMS = st.builds(
    "{}d{}{}".format,
    st.sampled_from(["", "4", "40", "900"]),
    st.sampled_from(["2", "6", "F", "1000000"]),
    st.sampled_from(["", "!", "!>0", "!>1", "rr<2", "ro1kh1", "t1", "[*_*]"]),
)
TEXTS = st.one_of(
    st.text(max_size=600),
    st.lists(st.sampled_from(TOKENS), max_size=12).map("".join),
    st.builds(str.join, st.sampled_from("+-*/;"), st.lists(TERMS, min_size=1, max_size=20)),
)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(TEXTS, st.booleans(), st.booleans())
def test_any_text_gives_a_result_or_a_refusal_within_the_budget(text, goals, always_highest):
    generator = random.Random(0)
    asked = []

    def die(sides):
        asked.append(sides)
        return sides if always_highest else generator.randint(1, sides)

    try:
        results = roll_all(parse(text, MACROS, goals=goals), die)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 500
    else:
        shown = render(results, 500)
        assert len(shown) <= 500
        assert all(f"**{result.total}**".replace("-", "−") in shown for result in results)
    assert len(asked) <= limits.DICE
    assert all(1 <= sides <= limits.SIDES for sides in asked)
