import io

import pytest
from PIL import Image

from bot.odds import chart
from bot.odds.dice import describe, dice_odds, read_question
from bot.odds.distribution import distribution
from bot.odds.percent import percent
from bot.refusal import Refusal


def words(text, steps=1_000_000):
    (roll,) = read_question(text, {"sneak": "2d6"})
    return "\n".join(describe(roll, distribution(roll, steps)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4dF >= 0", "**61.7%** to roll 0 (Fair) or more"),
        ("2d6+8 >= 15", "**58.3%**"),
        ("4d6kh3 >= 15", "**23.1%**"),
        ("sneak = 7", "**16.7%** to roll exactly 7"),
        ("2d10>=7 > 1", "**16.0%**"),
        ("2x d4 <= 2", "at least once 75.0% · every time 25.0%"),
        ("2d6 > 12", "**0.0%**"),
        ("2d6 < 13", "**100.0%**"),
        ("450d6 = 450", "**<0.1%**"),
        ("450d6 > 450", "**>99.9%**"),
        ("d6! >= 1000", "**<0.1%**"),
        ("d6! < 1000", "**>99.9%**"),
        ("d6! >= 1", "**100.0%**"),
        ("d6! < 1", "**0.0%**"),
        ("d6!", "explosions are cut off"),
        ("30d6!", "lowest 30"),
        ("4dF!", "lowest −4"),
        ("d20", "from 2 to 19"),
        ("d6*2 # _a_", "**d6\\*2** · \\_a\\_"),
    ],
)
def test_odds_in_words(text, expected):
    assert expected in words(text)


def test_a_sample_says_so():
    text = words("100d100 >= 5000", steps=20_000)
    assert "**about " in text and "sampled from" in text


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0.0%"), (0.0004, "<0.1%"), (0.0005, "0.1%"), (0.0625, "6.3%"), (0.9996, ">99.9%"), (1, "100.0%")],
)
def test_percent(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize(
    "text",
    [
        "5",
        "d6*100",
        "d100 = 50",
        "d100 > 999",
        "8d6! < 30",
        "d6*99999999999999",
        "4dF;d6 > 2;d8;" + "1+" * 200 + "1",
    ],
)
def test_every_answer_has_an_opaque_chart_and_fits_discord(text):
    odds = dice_odds(read_question(text))
    image = Image.open(io.BytesIO(odds.png))
    assert (image.format, image.mode, image.width) == ("PNG", "RGB", chart.WIDTH)
    assert len("\n".join(odds.lines)) <= 4096 and 0 < len(odds.alt) <= 1024


def test_too_many_rolls_are_refused():
    with pytest.raises(Refusal, match="at most 4"):
        read_question("d4;d6;d8;d10;d12")


def test_a_bar_is_as_long_as_its_chance():
    def solid(chance):
        image = Image.open(io.BytesIO(chart.rows("Duel", [chart.Bar("Éloïse 海" * 9, chance)])))
        return {colour: n for n, colour in image.getcolors(1 << 16)}.get((0xF2, 0xB8, 0x41), 0)

    assert solid(0) == 0
    assert solid(0.5) / solid(1) == pytest.approx(0.5, abs=0.01)
