"""The real command tree, for checking text against."""

import re

from discord import app_commands


def leaves(tree):
    """Every command that can be typed, by its full name."""
    return {one.qualified_name: one for one in tree.walk_commands() if isinstance(one, app_commands.Command)}


def mistakes_in(text, commands):
    """Each `/command option:value` in a text that names a command or an option which does not exist."""
    groups = {name.split()[0] for name in commands}
    mistakes = []
    for typed in re.findall(r"`/([a-z][^`]*)`", text):
        name = next((name for name in commands if f"{typed} ".startswith(f"{name} ")), None)
        options = {one.display_name for one in commands[name].parameters} if name else set()
        if (name is None and typed not in groups) or set(re.findall(r" (\w+):", typed)) - options:
            mistakes.append(typed)
    return mistakes
