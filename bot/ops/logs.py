"""Logs, plain or JSON, with every secret taken out on the way."""

import json
import logging
import os
import re
import sys
import threading
from collections.abc import Iterable
from datetime import UTC, datetime
from urllib.parse import unquote

from bot.settings import Settings

HIDDEN = "[hidden]"
_PASSWORDS = (re.compile(r"(://[^:/\s]*:)\S+(?=@)"), re.compile(r"([?&]password=)[^&\s]+"))
# In each, group 1 is kept and the rest is the secret.
_SHAPES = (
    *_PASSWORDS,
    re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+"),
    re.compile(r"""(token\\?['"]: ?\\?['"])[^'"\\]+"""),
    re.compile(r"()aW50ZXJhY3Rpb246[\w.-]+"),  # "interaction:" in base 64, as their tokens begin
)
# What discord.py says at every start. The last is about a spare client that the demo's simulator makes.
_NOISE = ("voice will NOT", "using static token", "Guilds intent seems")


class Scrubber:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        # A short password is hidden only where it stands alone, or no word would be left whole.
        self._known = [
            re.compile(re.escape(secret) if len(secret) >= 8 else rf"(?<!\w){re.escape(secret)}(?!\w)")
            for secret in sorted(set(secrets) - {""}, key=len, reverse=True)
        ]

    def __call__(self, text: str) -> str:
        for shape in _SHAPES:
            text = shape.sub(rf"\1{HIDDEN}", text)
        return self.known(text)

    def known(self, text: str) -> str:
        for secret in self._known:
            text = secret.sub(HIDDEN, text)
        return text


def scrubber(settings: Settings, *other_urls: str) -> Scrubber:
    passwords = [
        match[0].removeprefix(match[1])
        for url in (settings.database_url, *other_urls)
        for shape in _PASSWORDS
        for match in shape.finditer(url)
    ]
    return Scrubber([settings.token, os.environ.get("PGPASSWORD", ""), *passwords, *map(unquote, passwords)])


class Formatter(logging.Formatter):
    """Scrubs the finished text, so that arguments and tracebacks are covered too."""

    def __init__(self, scrub: Scrubber, *, as_json: bool) -> None:
        super().__init__()
        self._scrub, self._as_json = scrub, as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        text = self._scrub(super().format(record))
        if not self._as_json:
            return f"{time} {record.levelname} {record.name}: {text}"
        entry = {"time": time, "level": record.levelname.lower(), "logger": record.name, "message": text}
        if record.exc_info:
            entry["message"] = self._scrub(record.getMessage())
            entry["traceback"] = self._scrub(self.formatException(record.exc_info))
        return json.dumps(entry)


class _Handler(logging.StreamHandler):  # type: ignore[type-arg]
    def handleError(self, record: logging.LogRecord) -> None:
        """The usual report prints the record's arguments as they are."""
        if not isinstance(sys.exception(), OSError):
            self.handle(logging.makeLogRecord(vars(record) | {"args": (), "msg": repr(record.msg)}))


def configure(settings: Settings, scrub: Scrubber) -> None:
    handler = _Handler(sys.stderr)
    handler.setFormatter(Formatter(scrub, as_json=settings.log_format == "json"))
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    # Other libraries stay quiet even at debug: aiosqlite would log every stored document.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    for name in ("bot", "discord"):
        logging.getLogger(name).setLevel(level)
    for name in ("discord.client", "discord.state"):
        logging.getLogger(name).addFilter(_is_news)
    logging.captureWarnings(True)
    # Python would write these straight to stderr.
    sys.excepthook = lambda _, error, __: _uncaught(error)
    threading.excepthook = lambda details: _uncaught(details.exc_value)
    sys.unraisablehook = lambda details: _uncaught(details.exc_value)


def _is_news(record: logging.LogRecord) -> bool:
    return not any(words in str(record.msg) for words in _NOISE)


def _uncaught(error: BaseException | None) -> None:
    logging.getLogger("bot").critical("Uncaught error", exc_info=error)
