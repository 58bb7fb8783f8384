"""Discord refuses the whole command tree if one part is too big, and the simulator would not say."""

import re

from tests.help.tree import leaves


def parts_of(node):
    yield node
    for option in node.get("options", ()):
        yield from parts_of(option)


def characters_in(part):
    choices = (choice["name"] + str(choice["value"]) for choice in part.get("choices", ()))
    return len(part["name"] + part["description"] + "".join(choices))


async def test_the_tree_is_within_discords_limits(table):
    tree = table.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    assert 0 < len(commands) <= 100
    for command in commands:
        assert sum(map(characters_in, parts_of(command))) <= 8000, command["name"]
        for part in parts_of(command):
            options, choices = part.get("options", []), part.get("choices", [])
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", part["name"]), part
            # discord.py puts an ellipsis for a missing description, and on one that it had to shorten.
            assert 1 <= len(part["description"]) <= 100 and not part["description"].endswith("…"), part
            assert len({one["name"] for one in options}) == len(options) <= 25, part
            required = [one.get("required", False) for one in options]
            assert required == sorted(required, reverse=True), part
            assert len(choices) <= 25 and not (choices and part.get("autocomplete")), part
            assert all(len(one["name"]) <= 100 and len(str(one["value"])) <= 100 for one in choices), part


async def test_only_dice_odds_and_help_are_offered_outside_a_server(table):
    tree = table.bot.tree
    for name, command in leaves(tree).items():
        registered = (command.root_parent or command).to_dict(tree)
        anywhere = name in ("roll", "odds", "help")
        assert sorted(registered["contexts"]) == ([0, 1, 2] if anywhere else [0]), name
        assert sorted(registered["integration_types"]) == ([0, 1] if anywhere else [0]), name
