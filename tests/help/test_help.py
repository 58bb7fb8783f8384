"""`/help`: finding topics, and that what they say to type exists."""

import re

import pytest

from bot.cards.card import PAGE, size
from bot.cards.help.pages import help_cards
from bot.cards.help.topics import all_topics, find, suggested
from bot.dice.parser import parse
from bot.rules.house import SHARED
from bot.rules.registry import GAMES
from tests.harness import text_of
from tests.help.tree import leaves, mistakes_in

NUMBERS = [f"{letter}{n}" for letter, last in (("T", 11), ("F", 12), ("P", 11)) for n in range(1, last + 1)]
GUIDES = (
    "sheets, dice, odds, tracker, playing by post, hidden NPCs, "
    "autopilot, house rules, bestiary, imports, privacy"
)


def page(typed):
    (card,) = help_cards(typed)
    return card.text


async def test_the_first_screen_is_short_and_following_it_rolls_dice(table):
    reply = await table.do("meg", "/help")
    assert reply.private and len(reply.text) < 500 and len(reply.text.splitlines()) <= 14
    first = re.search("`(/.+?)`", reply.text)[1]
    fought = await table.do("meg", first, dice="++00 0000")
    assert [label.split()[0] for label in fought.labels] == ["Damage", "Bonus"]


async def test_it_works_in_a_dm_and_as_a_user_install(table):
    user = table.env.create_user("stranger")
    assert "three boxes" in text_of((await user.slash("help", topic="f7")).response.message)
    assert [choice["value"] for choice in await user.autocomplete("help", "topic", "wounds")] == ["F7", "P11"]
    registered = table.bot.tree.get_command("help").to_dict(table.bot.tree)
    assert (sorted(registered["contexts"]), sorted(registered["integration_types"])) == ([0, 1, 2], [0, 1])


async def test_a_name_that_both_games_use_gives_both_and_an_unknown_one_a_way_out(table):
    reply = await table.do("meg", "/help topic:Wounds")
    assert reply.private and "F7 Wounds (Fudge)" in reply and "P11 Wounds (Pyrates)" in reply
    assert "Did you mean Stance?" in await table.refused("meg", "/help topic:stanse")
    assert "topic:index" in await table.refused("meg", "/help topic:zzz")
    assert "could be" in await table.refused("meg", "/help topic:s")
    assert len(await table.suggestions("meg", "help", "topic")) == 25


def test_every_rule_is_found_by_number_and_by_name():
    rules = [topic for topic in all_topics() if topic.number]
    assert [topic.number for topic in rules] == NUMBERS
    for topic in rules:
        for typed in (topic.number.lower(), topic.label, f"{topic.game} {topic.name}"):
            assert find(typed) == [topic]
        assert topic in suggested(topic.name) and suggested(topic.number)[0] is topic


def test_every_word_for_a_topic_gets_an_answer():
    for topic in all_topics():
        for word in topic.also:
            assert topic in find(word), word


@pytest.mark.parametrize("name", GUIDES.split(", "))
def test_each_guide_is_found_and_offered_before_anything_is_typed(name):
    (topic,) = find(name)
    assert topic.name.lower() == name.lower() and topic in suggested("")[:25]


def test_a_games_own_rules_are_told_apart_from_our_rulings():
    rule, ruling = page("F6").split("**Our ruling**")
    assert "**The game's rule**" in rule and "+5" not in rule and ruling.startswith("\n> ")
    for topic in all_topics():
        assert bool(topic.rule or topic.ruling) == bool(topic.number)
        assert topic.game or not topic.rule
    assert {topic.number for topic in all_topics() if topic.game and topic.number and not topic.rule} == {
        "F2",
        "P10",
    }


def test_every_page_fits_and_is_in_the_index():
    index = page("index")
    for topic in all_topics():
        assert size(page(topic.key)) <= PAGE and len(topic.label) <= 100
        assert topic.name in index
    assert all(f"{game.title} rules" in page(key) for key, game in GAMES.items())


async def test_every_command_that_help_names_exists(table):
    for topic in all_topics():
        assert mistakes_in(page(topic.key), leaves(table.bot.tree)) == [], topic.label


def test_the_examples_of_sheets_dice_and_house_rules_work():
    for game in GAMES.values():
        example = re.search(rf"{game.title}:\*\* `(.+?)`", page("sheets"))[1]
        assert game.claims(example) and game.read_sheet(example).skills
    bullets = "\n".join(line for line in page("dice").splitlines() if line.startswith("- "))
    assert all(parse(example, {}) for example in re.findall("`(.+?)`", bullets))
    known = {rule.name for rule in (*SHARED, *(rule for game in GAMES.values() for rule in game.house_rules))}
    assert set(re.findall(r"`(\w+)`", page("house rules"))) - known == {"rule", "value"}
