"""Files in and out, for characters and the bestiary alike."""

import asyncio
from math import ceil

import discord

from bot.cards.card import Attachment, Card
from bot.chat.trouble import UNDELIVERED
from bot.files import MAX_BYTES, Entry, Format, read_entries, write_entries
from bot.refusal import Refusal

FILE = "Our JSON, a CSV or TSV from a spreadsheet, or plain stat blocks"
FORMAT = "JSON by default; CSV or TSV for a spreadsheet"
LIMIT = f"{MAX_BYTES // 1024} KiB"


async def entries_in(file: discord.Attachment) -> list[Entry]:
    if file.size > MAX_BYTES:
        raise Refusal(f"A file can be at most {LIMIT}, and that is {ceil(file.size / 1024):,}. Split it up.")
    try:
        data = await file.read()
    except UNDELIVERED:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
    try:
        return await asyncio.to_thread(read_entries, data, file.filename)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Nothing was imported.") from None


def file_card(stem: str, entries: list[Entry], kind: Format) -> Card:
    file = Attachment(f"{stem}.{kind}", write_entries(entries, kind))
    text = f"Here is your file, with {len(entries)} in it."
    if len(file.data) > MAX_BYTES:
        text += f" It is over the {LIMIT} that one import takes, so split it before importing it."
    return Card(text, private=True, file=file)
