"""Settings, read from the environment when asked for. .env.example explains each."""

import os
import re
from dataclasses import dataclass, field

DEFAULT_DATABASE = "sqlite+aiosqlite:///chandelier.db"
GET_A_TOKEN = (
    "Get one at https://discord.com/developers/applications (your application, Bot, Reset Token) "
    "and put DISCORD_TOKEN=... in .env."
)
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


class SetupError(Exception):
    """Something the host has to mend. The message is one line, and says how."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default=DEFAULT_DATABASE, repr=False)
    flood_limit: int = 120
    shard_count: int = 1
    shard_ids: list[int] | None = None
    http_port: int = 0
    http_host: str = "127.0.0.1"
    log_level: str = "info"
    log_format: str = "plain"

    @classmethod
    def from_environment(cls, database_url: str | None = None) -> "Settings":
        shard_count = _number("SHARD_COUNT", cls.shard_count, least=1, most=65_535)
        return cls(
            token=_text("DISCORD_TOKEN"),
            database_url=with_driver(database_url or _text("DATABASE_URL") or DEFAULT_DATABASE),
            flood_limit=_number("FLOOD_LIMIT", cls.flood_limit, least=0, most=1_000_000),
            shard_count=shard_count,
            shard_ids=_shard_ids(shard_count),
            http_port=_number("HTTP_PORT", cls.http_port, least=0, most=65_535),
            http_host=_text("HTTP_HOST") or cls.http_host,
            log_level=_choice("LOG_LEVEL", cls.log_level, ("debug", "info", "warning", "error")),
            log_format=_choice("LOG_FORMAT", cls.log_format, ("plain", "json")),
        )

    @property
    def share(self) -> float:
        """How much of the installation this process is."""
        return len(self.shard_ids) / self.shard_count if self.shard_ids else 1

    def require_token(self) -> None:
        if not self.token:
            raise SetupError(f"DISCORD_TOKEN is not set. {GET_A_TOKEN}")
        if not re.fullmatch("[!-~]+", self.token):
            raise SetupError(f"DISCORD_TOKEN has spaces or characters that no token has. {GET_A_TOKEN}")


def load_env_file() -> None:
    """From the working directory. What the environment already has wins."""
    from dotenv import load_dotenv

    try:
        load_dotenv(".env", encoding="utf-8-sig")
    except OSError as error:
        raise SetupError(f"Cannot read .env: {error.strerror}. Let this user read it.") from error
    except ValueError as error:
        raise SetupError("Cannot read .env. Save it as plain UTF-8 text.") from error


def missing_extra(purpose: str, extra: str) -> SetupError:
    return SetupError(
        f"{purpose} needs the {extra} extra: run `pip install '.[{extra}]'` in the checkout, "
        f"or `pip install 'path/to/the.whl[{extra}]'`."
    )


def with_driver(url: str) -> str:
    """Hosting services and other programs write URLs that name no driver."""
    scheme, separator, rest = url.partition("://")
    if scheme.startswith("postgres"):
        rest = re.sub("(?<=[?&])sslmode=", "ssl=", rest)  # asyncpg's name for it
    return _DRIVERS.get(scheme, scheme) + separator + rest


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _number(name: str, default: int, *, least: int, most: int) -> int:
    text = _text(name) or str(default)
    if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise SetupError(f"{name} must be a whole number from {least} to {most}, not {text!r}.")
    return int(text)


def _choice(name: str, default: str, choices: tuple[str, ...]) -> str:
    text = _text(name) or default
    if text.lower() not in choices:
        raise SetupError(f"{name} must be {', '.join(choices[:-1])} or {choices[-1]}, not {text!r}.")
    return text.lower()


def _shard_ids(count: int) -> list[int] | None:
    if not (text := _text("SHARD_IDS")):
        return None
    ids: set[int] = set()
    for part in text.split(","):
        if not (match := re.fullmatch("([0-9]{1,9})(?:-([0-9]{1,9}))?", part.strip())):
            raise SetupError(f"SHARD_IDS must look like 0 or 0,2 or 0-3, not {text!r}.")
        first, last = sorted((int(match[1]), int(match[2] or match[1])))
        if last >= count:
            raise SetupError(f"SHARD_IDS has {last}, but with SHARD_COUNT={count} the last is {count - 1}.")
        ids.update(range(first, last + 1))
    return sorted(ids)
