from pathlib import Path

import pytest

from bot.files import Entry, read_entries
from bot.refusal import Refusal

FIXTURES = Path(__file__).parents[1] / "fixtures/imports"
PAIR = [Entry("Meg", "Fencing Great, brawler"), Entry("Guard 2", "boxes 1, mook")]
PLAIN = "Meg\nFencing Great\nbrawler\n\nGuard 2\nboxes 1\nmook\n"


def read(text):
    return read_entries(text.encode(), "crew.txt")


def test_blocks_give_what_the_same_table_gives():
    entries = read_entries((FIXTURES / "blocks.txt").read_bytes(), "blocks.txt")
    assert entries == read_entries((FIXTURES / "traits.csv").read_bytes(), "traits.csv")
    assert [entry.where for entry in entries] == ["Line 1", "Line 6", "Line 11"]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("\n", " \r\n"),
        PLAIN.replace("\n\n", "\n\n---\n\n"),
        PLAIN.replace("\n\n", "\n---\n"),
        f"# The crew\n\n{PLAIN}",
        f"The crew\n========\n\n{PLAIN}",
        f"```\n{PLAIN}```",
        "Meg: Fencing Great, brawler\nGuard 2: boxes 1, mook",
        "Meg: Fencing Great,\nbrawler\n\nGuard 2: boxes 1, mook.",
        "# Crew\n- **Meg**: Fencing Great, brawler\n- **Guard 2:** boxes 1, mook",
        "1. Meg: Fencing Great, brawler\n2. Guard 2: boxes 1, mook",
        "# Crew\n\n## Meg\n\nFencing Great\nbrawler\n\n## Guard 2\n\n* boxes 1\n* mook",
        "**Meg**\n• Fencing Great\n• brawler\n**Guard 2**\nboxes 1, mook",
        "Meg:\nFencing Great\nbrawler\n\nGuard 2:\nboxes 1\nmook",
        "Meg\n\n- Fencing Great\n- brawler\n\nGuard 2\n\nboxes 1, mook",
        "- Meg\n  - Fencing Great\n  - brawler\n- Guard 2\n  - boxes 1\n  - mook",
        "> Meg\n> Fencing Great, brawler\n>\n> Guard 2\n> boxes 1, mook",
        "Name: Meg\nPlayer: Sam\nSkills: Fencing Great\nGifts: brawler\nNAME: Guard 2\nSheet: boxes 1, mook",
        "## Meg\n### Skills\nFencing Great\n### Notes\n\nTall, grim.\n\n### Gifts\nbrawler\n"
        "## Guard 2\nboxes 1, mook",
    ],
)
def test_layouts(text):
    assert read(text) == PAIR


@pytest.mark.parametrize("name", ["Meg\n", "# Meg\n\n", "Name: Meg\n"])
def test_a_trait_with_a_colon_is_not_a_character(name):
    assert read(f"{name}Fencing: Great\nboxes: 4") == [Entry("Meg", "Fencing: Great, boxes: 4")]


def test_a_marked_name_may_be_anything():
    assert read("## Meg, the Red\nmook\n\nName: Bob") == [Entry("Meg, the Red", "mook"), Entry("Bob", "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Fencing Great, boxes 4", "Line 1: .* looks like traits where a name should be"),
        ("Meg\nmook\n\nFencing Great, boxes 4", "Line 4: .* looks like traits"),
        ("Meg: Fencing Great\nboxes: 4", "Line 2: .* looks like traits"),
        ("Rules: fudge\n\nMeg\nmook", "Line 1: .* looks like traits"),
        (f"The crew\n\n{PLAIN}", 'Line 1: "The crew" has no traits'),
        ("# Crew\n\nMeg\nFencing Great", 'Line 3: "Meg" could be a name, or a trait of "Crew"'),
        ("Meg\nRules: fudge\nRules: pyrates", 'more than one "Rules"'),
    ],
)
def test_doubtful_layouts_are_refused(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)
