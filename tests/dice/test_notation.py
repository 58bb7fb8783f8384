import pytest

from bot.dice.parser import parse
from bot.dice.render import render
from bot.dice.roller import roll_all
from bot.dice.tree import Goal
from bot.refusal import Refusal


def rolled(text, faces):
    """Roll with exactly these faces: too few or too many is a failure."""
    left = list(faces)

    def die(sides):
        assert left[0] <= sides
        return left.pop(0)

    results = roll_all(parse(text), die)
    assert not left
    return results


@pytest.mark.parametrize(
    ("texts", "faces", "totals"),
    [
        ("d20|1D20| 1 d 20 |d%|d20;", [17], [17]),
        ("2d6-1|2D6−1|2d6 – 1|2d6—1|2d6+-1|-1+2d6|2 d6\u00a0-\t1", [3, 4], [6]),
        ("dF|4df|4DF", [3, 3, 2, 1], [1]),
        ("2+3*4|2+3×4|(3+4)*2|29/2|--14|20-3-3|56÷2/2", [], [14]),
        ("-7/2|(0-7)/2", [], [-4]),
        ("4d6k3|4d6kh3|4d6d1|4d6dl1|4d6 KH 3|4d6dl", [2, 6, 1, 5], [13]),
        ("4d6kl3|4d6dh1", [2, 6, 1, 5], [8]),
        ("d20adv|1d20 adv|d20 advantage|2d20kh", [4, 15], [15]),
        ("d20dis|1d20 DIS|2d20kl1", [4, 15], [4]),
        ("2d6!|2d6e6|2d6e|2d6 !|2d6!>=5|2d6 ! >4|2d6!6|2d6 e 6|2d6 ! + 0", [6, 6, 1, 2], [15]),
        ("d6!-1|d6e-1", [6, 2], [7]),
        ("2d6ro1|2d6ro<3|2d6 ro <= 2", [1, 1, 4], [5]),
        ("2d6rr1|2d6rr<3", [1, 1, 3, 4], [7]),
        ("1dFrr-1", [1, 3], [1]),
        ("3d10>=7|3d10t7|3d10 >= 7|3d10>6|3d10≥7", [7, 6, 10], [2]),
        ("2d10!t7", [10, 8, 3], [2]),
        ("2d6!kh2|2d6kh2!", [6, 2, 3], [9]),
        ("2x d6|2#d6|2 1d6|2xd6|2 X 1d6|d6; d6|2 (d6)|d6 hit; d6 harm|d6 # a; d6", [3, 5], [3, 5]),
    ],
)
def test_every_spelling_gives_the_total(texts, faces, totals):
    for text in texts.split("|"):
        assert [result.total for result in rolled(text, faces)] == totals, text


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("d6 # 2d6 + 1", "2d6 + 1"),
        ("d6#Hit", "Hit"),
        ("d6 ! Sneak attack", "Sneak attack"),
        ("d6 disarm the Duke!", "disarm the Duke!"),
        ("d6 damage to goblin 2", "damage to goblin 2"),
        ("d6 2nd try; then run", "2nd try; then run"),
        ("d6 to re-roll", "to re-roll"),
        ("d6 (épée)", "(épée)"),
        ("d6 🔥", "🔥"),
        ("5 # five", "five"),
    ],
)
def test_comments(text, comment):
    (roll,) = parse(text)
    assert (roll.comment, roll.repeats) == (comment, 1)


@pytest.mark.parametrize(
    "marked",  # § stands just before the place that the refusal must name
    [
        *("§", "§hello", "2d6+§", "(2d6§", "2d6§)", "2d6§q", "2d6§mi2", "2d6 §mi2", "2d6 §x 3", "2d6§k"),
        *("2d6 §k", "2d6 §5", "2d6 §1d4", "1§.5", "2d6 §^2", "2d6 §５", "d6!§!", "d6 §[fire", "d6/§0"),
        *(
            "d20 attack §+5",
            "d20 hit §+ sneak",
            "d20 attack §2d6",
            "d20 with §adv",
            "d20+5 §adv",
            "d20+5 §advantage",
        ),
        *("2d20§adv", "4d6§kh5", "4d6§kh0", "4d6§d4", "4d6kh3§kl1", "4d6 ! §kh3", "2d6+8 §>= 15"),
        *("2d6 §>= 7", "d6§e7", "d1§!", "d6§rr<7", "d6rr<4§!>3", "§0d6", "§d0", "d6;§;d6", "d6 [a] §kh1"),
    ],
)
def test_what_is_not_understood_is_refused_at_its_position(marked):
    with pytest.raises(Refusal, match=f"at position {marked.index('§') + 1}\\."):
        parse(marked.replace("§", ""))


def test_a_bare_reroll_asks_which():
    with pytest.raises(Refusal, match=r"ro1 \(once\) or rr1"):
        parse("4d6r1")


@pytest.mark.parametrize(
    ("most", "past", "limit"),
    [
        ("1" + " " * 499, "1" + " " * 500, "500"),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21, "20"),
        ("1000d6", "1001d6", "1,000"),
        ("10x 50d6; 500d6", "10x 50d6; 501d6", "1,000"),
        ("d1000000", "d1000001", "1,000,000"),
        ("20x d6", "21x d6", "20"),
        ("19x d6; d6", "20x d6; d6", "20"),
    ],
)
def test_limits_are_exact_and_named(most, past, limit):
    assert parse(most)
    with pytest.raises(Refusal, match=limit):
        parse(past)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("d6!", "1,000 dice"), ("d6rr6", "1,000 dice"), ("1/(d6-6)", "zero"), ("d999999*" * 3 + "9", "total")],
)
def test_some_refusals_wait_for_the_dice(text, cause):
    with pytest.raises(Refusal, match=cause):
        roll_all(parse(text), lambda sides: sides)


def test_a_goal_needs_its_space():
    assert parse("6d10>=7", goals=True)[0].goal is None
    assert parse("6d10 >= 7 # hit", goals=True)[0].goal == Goal(">=", 7)
    assert parse("4dF ≥ −1", goals=True)[0].goal == Goal(">=", -1)
    assert parse("2d6! >= 5", goals=True)[0].goal == Goal(">=", 5)
    assert parse("2d6!>=5", goals=True)[0].goal is None
    (roll,) = parse("6d10 >= 7 > 2", goals=True)
    assert (roll.scale, roll.goal) == ("successes", Goal(">", 2))


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("1d20+5", [12], "**17** = 1d20 (12) + 5"),
        ("4d6kh3", [6, 1, 5, 1], "**12** = 4d6kh3 (6, 1, 5, ~~1~~)"),
        ("2d6!ro1", [1, 6, 2, 3], "**11** = 2d6!ro1 (~~1~~→6!, 2, 3)"),
        ("2d10t7", [7, 2], "**1** success = 2d10t7 (**7**, 2)"),
        ("dF+3", [3, 3, 2, 1], "**4** (Superb+1) = 4dF `[+][+][ ][−]` + 3"),
        ("2dFkl1", [3, 1], "**−1** (Mediocre) = 2dFkl1 (~~`[+]`~~, `[−]`)"),
        ("1dF+d6", [2, 2], "**2** = 1dF `[ ]` + 1d6 (2)"),
        (
            "(d6[*a*]-1)*2 # @everyone _b_",
            [3],
            "@\u200beveryone \\_b\\_\n**4** = (1d6 (3) \\[\\*a\\*\\] − 1) × 2",
        ),
        ("2x d6 hit", [1, 2], "hit\n**1** = 1d6 (1)\n**2** = 1d6 (2)"),
    ],
)
def test_how_a_result_reads(text, faces, shown):
    assert render(rolled(text, faces)) == shown


def test_a_long_result_loses_dice_but_not_its_total():
    text = render(rolled("1000d6", [6] * 1000), 200)
    assert text.startswith("**6000** = 1000d6 (6, 6,") and text.endswith("… 950 more)")


def test_the_longest_totals_fit_the_smallest_budget():
    text = render(rolled("20x 1dF-999999999999999 # " + "*" * 400, [2] * 20), 500)
    assert len(text) <= 500 and text.count("**−999999999999999**") == 20
