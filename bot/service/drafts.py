"""Names and sheets, typed or imported, checked all together before any is kept."""

import asyncio
from typing import Any

from msgspec import Struct

from bot.files import Entry
from bot.refusal import Refusal
from bot.rules.game import Game
from bot.rules.names import clean_name, fold
from bot.rules.registry import game_for_sheet, game_named


class Draft(Struct):
    name: str
    rules: str
    sheet: str


async def drafts_from(entries: list[Entry], usual: Game[Any], *, most: int, per_game: bool) -> list[Draft]:
    if len(entries) > most:
        raise Refusal(f"That file has {len(entries)} entries, and the limit is {most}. Take some out.")
    drafts: dict[tuple[str, str], Draft] = {}
    for entry in entries:
        try:
            game = game_named(entry.rules) if entry.rules else game_for_sheet(entry.sheet, usual)
            draft = Draft(clean_name(entry.name), game.key, game.read_sheet(entry.sheet).text())
            if drafts.setdefault((fold(draft.name), game.key if per_game else ""), draft) is not draft:
                raise Refusal(f"{draft.name} is in the file twice. Rename or remove one.")
        except Refusal as refusal:
            if not entry.where:
                raise
            raise Refusal(f"{entry.where}: {refusal} Nothing was imported.") from None
        await asyncio.sleep(0)  # a long file must not hold up other channels
    return list(drafts.values())
