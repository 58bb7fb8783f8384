"""Wound boxes under any run of blows and healing."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.fudge.wounds import Boxes

seeded = settings(derandomize=True, database=None, deadline=None)
SIZES = st.integers(1, 10)
DAMAGE = st.integers(1, 4) | st.integers(1, 99)


@seeded
@given(SIZES, st.lists(DAMAGE, max_size=40))
def test_boxes_agree_with_a_row_marked_in_pencil(size, blows):
    boxes, row, down = Boxes(size), " " * size, False
    for damage in blows:
        if damage <= row.count(" "):
            row = row.replace(" ", "/", damage)
        elif row != "X" * size:
            row = row.replace("/", " ").replace(" ", "X", 1)
        else:
            down = True
        boxes = boxes.hurt(damage)
        assert boxes == Boxes(size, row.count("/"), row.count("X"), down)


@seeded
@given(SIZES, st.lists(st.none() | DAMAGE, max_size=40))
def test_a_mook_stands_exactly_while_it_has_an_open_box(size, steps):
    boxes = Boxes(size)
    for damage in steps:
        if damage is None:
            boxes = boxes.mended(mook=True)
        elif not boxes.down:
            boxes = boxes.hurt(damage, mook=True)
        assert min(boxes.checks, boxes.doubles, boxes.open) >= 0
        assert boxes.down == (boxes.open == 0)


@seeded
@given(SIZES, st.lists(DAMAGE, max_size=12), SIZES)
def test_resizing_keeps_all_the_doubles_that_fit(size, blows, new_size):
    boxes = Boxes(size)
    for damage in blows:
        boxes = boxes.hurt(damage)
    resized = boxes.resized(new_size)
    assert resized.doubles == min(boxes.doubles, new_size)
    assert min(resized.checks, resized.open) >= 0
