"""Files of characters: names and sheet text in and out, with no knowledge of either game."""

from bot.files.entry import Entry
from bot.files.reading import MAX_BYTES, read_entries
from bot.files.writing import Format, write_entries

__all__ = ["MAX_BYTES", "Entry", "Format", "read_entries", "write_entries"]
