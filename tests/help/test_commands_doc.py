"""docs/commands.md and the guides, against the bot itself."""

import json
import re
from pathlib import Path

import pytest

from bot.files import MAX_BYTES
from bot.rules import limits
from bot.rules.house import SHARED
from bot.rules.registry import GAMES
from bot.service import macros
from tests.harness import labels
from tests.help.tree import leaves, mistakes_in

DOCS = Path(__file__).parents[2] / "docs"
TEXT = (DOCS / "commands.md").read_text(encoding="utf-8")


def section(heading):
    return TEXT.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def rows(text):
    """The cells of each table row, without the headings."""
    body = re.sub(r"(?m)^\|.*\n\|---.*\n", "", text)
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in body.splitlines() if line[:1] == "|"]


def quoted(text):
    return re.findall("`(.+?)`", text)


COMMANDS = {row[0].strip("`/"): row for row in rows(TEXT) if row[0].startswith("`/")}


async def test_every_command_and_option_is_documented_and_nothing_else_is(table):
    documented = {name: sorted(row[1].split()) for name, row in COMMANDS.items()}
    assert documented == {
        name: sorted(f"`{one.display_name}`" + "*" * one.required for one in command.parameters)
        for name, command in leaves(table.bot.tree).items()
    }


async def test_every_fixed_choice_is_documented(table):
    common = {option: row[1] for row in rows(section("Common options")) for option in quoted(row[0])}
    for name, command in leaves(table.bot.tree).items():
        for option in command.parameters:
            said = COMMANDS[name][2] + common.get(option.display_name, "")
            assert [choice.name for choice in option.choices if choice.name not in said] == [], name


@pytest.mark.parametrize("page", ["commands", "players-guide", "gm-guide", "files"])
async def test_every_command_that_a_page_names_exists(table, page):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    assert mistakes_in(re.sub(r"(?m)^/.+", r"`\g<0>`", text).replace("```", ""), leaves(table.bot.tree)) == []


def test_the_house_rules_and_their_defaults():
    documented = {
        name: default
        for names, defaults, _ in rows(section("House rules"))
        for name, default in zip(quoted(names), defaults.split(", "), strict=True)
    }
    rules = (*SHARED, *(rule for game in GAMES.values() for rule in game.house_rules))
    assert documented == {rule.name: rule.spell(rule.default) for rule in rules}


def test_the_limits():
    assert [int(most.replace(",", "")) for _, most in rows(section("Limits"))] == [
        *(limits.COMBATANTS, limits.MEMBERS, limits.CONDITIONS, limits.NAME, limits.DESCRIPTION),
        *(limits.SHEET, limits.NUMBER, limits.CHARACTERS, macros.MOST, limits.BESTIARY),
        *(MAX_BYTES // 1024, limits.UNDO),
    ]


def test_every_trait_shown_can_be_read():
    for title, traits, _ in rows(section("Sheets")):
        games = [game for game in GAMES.values() if title in (game.title, "Both")]
        assert games and all(game.read_sheet(trait).text() for game in games for trait in quoted(traits))


async def test_the_trackers_buttons(table):
    await table.do("gm", "/encounter start")
    await table.do("gm", "/npc add name:Guard hidden:true")
    await table.do("gm", "/npc auto name:Guard")
    documented = [row[1].split(", ") for row in rows(section("Buttons")) if row[0].startswith("Tracker")]
    assert {label for row in documented for label in row} == set(labels(table.tracker))


async def test_the_export_is_the_example_and_pyrates_keys_are_explained(table):
    text = section("The export format")
    await table.do("meg", '/character create name:Meg sheet:"Fencing Great"')
    await table.do("gm", "/encounter start")
    await table.do("gm", "/npc add name:Guards count:2")
    await table.do("gm", "/initiative", dice="+++0")
    await table.do("meg", "/initiative", dice="+00-")
    example = json.loads(text.split("```")[1].removeprefix("json"))
    assert json.loads(await (await table.do("gm", "/encounter export")).file()) == example

    ship = table.beside("ship")
    await ship.do("gm", "/encounter start rules:pyrates")
    await ship.do("gm", "/npc add name:Marine")
    assert set((await ship.state())["Marine"]) <= {*example["combatants"][0], *quoted(text.split("```")[2])}
