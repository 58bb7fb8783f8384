"""The `chandelier` command. Each subcommand imports only what it needs, to start quickly and stay small."""

import argparse
import logging
import signal
import sys
from collections.abc import Coroutine, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from bot.ops import logs
from bot.settings import Settings, SetupError, load_env_file, missing_extra

T = TypeVar("T")
Options = argparse.Namespace


def main(argv: Sequence[str] | None = None) -> None:
    """Returns on success; otherwise exits."""
    options = _parser().parse_args(argv)
    settings, scrub = Settings(), logs.Scrubber()
    try:
        load_env_file()
        settings = Settings.from_environment()
        scrub = logs.scrubber(settings, *(str(vars(options).get(name)) for name in ("source", "target")))
        logs.configure(settings, scrub)
        options.command(settings, options)
    except (SetupError, PermissionError) as error:
        line = scrub.known(" ".join(str(error).split()))
        if settings.log_format == "json":
            logging.getLogger(__name__).critical("%s", line)
        else:
            print(line, file=sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="chandelier",
        description="A Discord dice and combat bot. With no command it runs the bot if DISCORD_TOKEN is set, "
        "and the demo if not. Settings come from the environment, then from .env in the working directory.",
    )
    parser.set_defaults(command=start, port=None, no_browser=False)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    sub = {}
    for command in (run, demo, doctor, health, migrate, backup, restore, copy):
        name, summary = command.__name__, command.__doc__
        sub[name] = commands.add_parser(name, help=summary, description=summary)
        sub[name].set_defaults(command=command)
    sub["demo"].add_argument("--port", type=_port, metavar="N", help="default: any free one")
    sub["demo"].add_argument("--no-browser", action="store_true", help="only print the address")
    sub["backup"].add_argument("path", nargs="?", help="a new file or a folder; default: backups/")
    sub["restore"].add_argument("path", type=Path, help="a file made by backup")
    sub["copy"].add_argument("source", help="a SQLite file, a backup or a database URL")
    sub["copy"].add_argument("target", nargs="?", help="a database URL; default: DATABASE_URL")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise argparse.ArgumentTypeError("must be a number up to 65535")
    return int(text)


def _wait_for(work: Coroutine[Any, Any, T]) -> T:
    import asyncio

    return asyncio.run(work)


def start(settings: Settings, options: Options) -> None:
    (run if settings.token else demo)(settings, options)


def run(settings: Settings, _: Options) -> None:
    """Connect to Discord and play."""
    settings.require_token()
    from bot.ops.serve import serve

    _wait_for(serve(settings))


def demo(settings: Settings, options: Options) -> None:
    """Try the bot in a browser, with no token."""
    if not find_spec("simcord"):
        raise missing_extra("The demo, which runs without a DISCORD_TOKEN,", "demo")
    if settings.log_level == "info":  # the simulated server's comings and goings would bury the address
        logs.configure(replace(settings, log_level="warning"), logs.scrubber(settings))
    import bot.demo

    signal.signal(signal.SIGTERM, _interrupt_once)
    bot.demo.run(options.port, not options.no_browser)


def _interrupt_once(number: int, frame: FrameType | None) -> None:
    """Do as Ctrl-C does, so that the demo clears up. Under make and uv one SIGTERM arrives several times."""
    signal.signal(number, signal.SIG_IGN)
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(number, frame)


def doctor(settings: Settings, _: Options) -> None:
    """Check the settings, database, token and permissions."""
    from bot.ops.doctor import examine

    scrub = logs.scrubber(settings)
    if not _wait_for(examine(settings, lambda line: print(scrub.known(line), flush=True))):
        sys.exit(1)


def health(settings: Settings, _: Options) -> None:
    """Ask the running bot, on HTTP_PORT, whether it is well."""
    from bot.ops.health import ask

    print(ask(settings))


def migrate(settings: Settings, _: Options) -> None:
    """Create or upgrade the database, as run also does."""
    from bot.ops import database

    url = database.parse(settings.database_url)
    with database.exclusive(url):
        _wait_for(database.prepare(url))
    print(f"The database {database.name(url)} is up to date.")


def backup(settings: Settings, options: Options) -> None:
    """Save the database to one file. Safe while the bot runs."""
    from bot.ops import backups, database

    print(_wait_for(backups.backup(database.parse(settings.database_url), options.path)))


def restore(settings: Settings, options: Options) -> None:
    """Replace the SQLite database with a backup."""
    from bot.ops import backups, database

    kept = backups.restore(database.parse(settings.database_url), options.path)
    print(f"Restored {options.path}." + (f" What it replaced is kept as {kept}." if kept else ""))


def copy(settings: Settings, options: Options) -> None:
    """Move everything into an empty database, such as PostgreSQL."""
    from bot.ops import backups, database

    source = options.source if "://" in options.source else f"sqlite:///{options.source}"
    target = (options.target, "The target") if options.target else (settings.database_url, "DATABASE_URL")
    counts = _wait_for(backups.copy(database.parse(source, "The source"), database.parse(*target)))
    for table, rows in counts.items():
        print(f"{rows:>9,} {table}")
    print(f"{sum(counts.values()):>9,} rows copied in all")
