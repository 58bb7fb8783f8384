"""`chandelier doctor`: checks everything, changes nothing, and says how to mend what is wrong."""

import asyncio
import os
import shutil
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord
from discord.http import HTTPClient

from bot.client import PERMISSIONS
from bot.ops import database, health, logins
from bot.settings import Settings, SetupError
from bot.storage import snapshot
from bot.storage.migrate import file_revision, is_current, revision_of

LOW_DISK_MB = 50
_PAGE = 200
_AS_DISCORD_SAYS = {"read_messages": "View Channels"}

Finding = tuple[bool, str]


async def examine(settings: Settings, say: Callable[[str], None]) -> bool:
    """Whether all is well."""
    well = True

    def report(subject: str, fine: bool, words: str) -> None:
        nonlocal well
        well = well and fine
        say(f"{'ok ' if fine else 'FIX'} {subject}: {words}")

    async def check(subject: str, test: Callable[[Settings], Awaitable[str]]) -> None:
        try:
            report(subject, True, await test(settings))
        except SetupError as error:
            report(subject, False, str(error))

    await check("Settings", _settings)
    await check("Database", _database)
    try:
        async for subject, (fine, words) in _discord(settings):
            report(subject, fine, words)
    except SetupError as error:
        report("Token", False, str(error))
    return well


async def _settings(settings: Settings) -> str:
    host, port = settings.http_host, settings.http_port
    if port:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            socket.create_server((host, port), family=family).close()
        except (OSError, TypeError) as error:
            with suppress(SetupError):
                return f"All valid, and the running bot says {await asyncio.to_thread(health.ask, settings)}."
            raise SetupError(
                f"Cannot listen on {host} port {port}. If the bot is running, `chandelier health` says what "
                "ails it; if not, change HTTP_PORT or HTTP_HOST."
            ) from error
    return "All valid."


async def _database(settings: Settings) -> str:
    url = database.parse(settings.database_url)
    async with database.opened(url) as engine:
        if path := snapshot.sqlite_path(url):
            revision = _inspect_file(path)
        else:
            async with engine.connect() as connection:
                revision = await connection.run_sync(revision_of)
        if revision is None:
            return f"{database.name(url)} will be set up at the first start."
        if not is_current(revision):
            return f"{database.name(url)} will be backed up and migrated at the next start."
        await database.try_writing(engine)
    return f"{database.name(url)} is up to date and can be written."


def _inspect_file(path: Path) -> str | None:
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise SetupError(f"Cannot write in {path.parent}. Make it a folder this user can write to.")
    if (free := shutil.disk_usage(path.parent).free >> 20) < LOW_DISK_MB:
        raise SetupError(f"Only {free} MB are free in {path.parent}. Make room, perhaps among the backups.")
    if not path.exists():
        return None
    snapshot.check(path)
    return file_revision(path)


async def _discord(settings: Settings) -> AsyncIterator[tuple[str, Finding]]:
    """Over HTTP alone, which spends no login and cannot disturb a running bot."""
    settings.require_token()
    http = HTTPClient(asyncio.get_running_loop())
    try:
        with logins.explained():
            user = await http.static_login(settings.token)
            yield "Token", (True, f"Discord knows it as {user['username']}.")
            application = await http.application_info()
            invite = discord.utils.oauth_url(application["id"], permissions=PERMISSIONS)
            yield "Application", _application(application)
            servers = page = await http.get_guilds(_PAGE, with_counts=False)
            while len(page) == _PAGE:
                page = await http.get_guilds(_PAGE, after=page[-1]["id"], with_counts=False)
                servers = servers + page
    finally:
        await http.close()
    lacking = [(server["name"], missing) for server in servers if (missing := _missing(server))]
    for name, missing in lacking:
        mend = f"Give them to its role in Server Settings > Roles, or invite it again: {invite}"
        yield "Permissions", (False, f"In {name!r} the bot lacks {missing}. {mend}")
    if not servers:
        yield "Permissions", (False, f"The bot is in no server yet. Invite it: {invite}")
    elif not lacking:
        caveat = "A channel's own permissions can still take them away."
        yield "Permissions", (True, f"Granted in every server ({len(servers)}). {caveat}")


def _application(application: Mapping[str, Any]) -> Finding:
    if application.get("interactions_endpoint_url"):
        return False, "Commands go elsewhere. In the developer portal, clear the Interactions Endpoint URL."
    if application.get("bot_require_code_grant"):
        return False, "Invites will fail. In the developer portal, turn off Requires OAuth2 Code Grant."
    return True, "Commands will reach the bot."


def _missing(server: Mapping[str, Any]) -> str:
    held = discord.Permissions(int(server.get("permissions", 0)))
    if held.administrator:
        return ""
    names = [name for name, lacked in PERMISSIONS & ~held if lacked]
    return ", ".join(_AS_DISCORD_SAYS.get(name, name.replace("_", " ").title()) for name in names)
