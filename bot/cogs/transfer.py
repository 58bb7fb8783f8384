"""Files in and out, for characters and the bestiary alike."""

import asyncio

import discord

from bot.cards.card import Attachment, Card
from bot.cogs.choices import FileFormat
from bot.files import MAX_BYTES, Entry, read_entries, write_entries
from bot.refusal import Refusal

FILE = "Our JSON, a CSV or TSV from a spreadsheet, or plain stat blocks"
FORMAT = "JSON by default; CSV or TSV for a spreadsheet"


async def entries_in(file: discord.Attachment) -> list[Entry]:
    if file.size > MAX_BYTES:
        raise Refusal(
            f"A file can be at most {MAX_BYTES // 1024} KiB, and that is {file.size // 1024}. Split it up."
        )
    try:
        data = await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
    return await asyncio.to_thread(read_entries, data, file.filename)


def file_card(stem: str, entries: list[Entry], kind: FileFormat) -> Card:
    file = Attachment(f"{stem}.{kind}", write_entries(entries, kind))
    return Card(f"Here is your file, with {len(entries)} in it.", private=True, file=file)
