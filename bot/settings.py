"""Settings, read from the environment when asked for. .env.example explains each."""

import os
from dataclasses import dataclass, field

DEFAULT_DATABASE = "sqlite+aiosqlite:///chandelier.db"


class SetupError(Exception):
    """Something the host has to mend. The message is one line, and says how."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default=DEFAULT_DATABASE, repr=False)
    flood_limit: int = 120
    shard_count: int = 1
    shard_ids: list[int] | None = None

    @classmethod
    def from_environment(cls, database_url: str | None = None) -> "Settings":
        return cls(
            token=_text("DISCORD_TOKEN"),
            database_url=database_url or _text("DATABASE_URL") or DEFAULT_DATABASE,
            flood_limit=_number("FLOOD_LIMIT", cls.flood_limit),
        )


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _number(name: str, default: int) -> int:
    text = _text(name) or str(default)
    if not text.isdecimal():
        raise SetupError(f"{name} must be a whole number, not {text!r}.")
    return int(text)
