"""Names and sheets, typed or imported, checked all together before any is kept."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec import Struct

from bot.files import Entry
from bot.refusal import Refusal
from bot.rules.game import Game
from bot.rules.names import clean_name, fold
from bot.rules.registry import GAMES, game_for_sheet, game_named


class Draft(Struct):
    name: str
    rules: str
    sheet: str


@contextmanager
def blaming(entry: Entry) -> Iterator[None]:
    """Say where in its file a refused entry is."""
    try:
        yield
    except Refusal as refusal:
        if not entry.where:
            raise
        raise Refusal(f"{entry.where}: {refusal} Nothing was imported.") from None


async def drafts_from(entries: list[Entry], usual: Game[Any], *, most: int, per_game: bool) -> list[Draft]:
    if len(entries) > most:
        raise Refusal(f"That file has {len(entries)} entries, and the limit is {most}. Take some out.")
    usual = await _game_of_the_file(entries) or usual
    drafts: dict[tuple[str, str], Draft] = {}
    for entry in entries:
        with blaming(entry):
            game = game_named(entry.rules) if entry.rules else game_for_sheet(entry.sheet, usual)
            draft = Draft(clean_name(entry.name), game.key, game.read_sheet(entry.sheet).text())
            if drafts.setdefault((fold(draft.name), game.key if per_game else ""), draft) is not draft:
                raise Refusal(f"{draft.name} is in the file twice. Rename or remove one.")
        await asyncio.sleep(0)  # a long file must not hold up other channels
    return list(drafts.values())


async def _game_of_the_file(entries: list[Entry]) -> Game[Any] | None:
    """Among pirates, "Melee 2, club" is a pirate, though either game could read it."""
    games: set[Game[Any]] = set()
    for entry in entries:
        with suppress(Refusal):  # it is refused in its turn, so that the first bad row is the one named
            if entry.rules:
                games.add(game_named(entry.rules))
            elif len(either := {game_for_sheet(entry.sheet, game) for game in GAMES.values()}) == 1:
                games |= either
        await asyncio.sleep(0)
    return games.pop() if len(games) == 1 else None
