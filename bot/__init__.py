"""Chandelier: a Discord dice and combat bot for swashbuckling role-playing games.

`create_bot` is the whole of the Python interface; every other name is internal.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import Chandelier

__all__ = ["create_bot"]


def create_bot(database_url: str | None = None, *, roll: Callable[[int], int] | None = None) -> Chandelier:
    """A discord.py client, not yet logged in.

    `roll(sides)` returns 1 to `sides` and makes every roll at the table; by default the operating system
    does. Other settings come from the environment.
    """
    # Imported here so that the rules, and the processes that work out odds, never load discord.py.
    from bot.client import Chandelier
    from bot.settings import Settings

    return Chandelier(Settings.from_environment(database_url), roll)
