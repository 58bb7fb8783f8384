import pytest

from bot.dice.ladder import ladder_level, ladder_word


def test_words_count_on_past_the_ends():
    words = [ladder_word(level) for level in (-5, -3, 0, 2, 3, 4)]
    assert words == ["Terrible-2", "Terrible", "Fair", "Great", "Superb", "Superb+1"]


def test_every_word_reads_back_in_any_case():
    for level in range(-99, 100):
        assert ladder_level(ladder_word(level).upper()) == level
    assert ladder_level(" terrible − 2 ") == -5


@pytest.mark.parametrize("text", ["", "2", "Grate", "Superb-1", "Terrible+1", "Superb+"])
def test_anything_else_is_no_level(text):
    assert ladder_level(text) is None
