"""A stand-in for Discord on 127.0.0.1, for running a real process over real sockets.

    async with StandIn() as discord, discord.launch("run", cwd=folder) as bot:
        await bot.ready()
        reply = await discord.slash("/attack", target="Guard", skill="Good")
        reply = await discord.press(reply.message, "Damage", user=7)

It speaks only as much of the protocol as discord.py needs, and enforces no permissions or size limits.
"""

from tests.standin.exchange import Exchange, button, text_of
from tests.standin.payloads import CHANNEL, GUILD, TOKEN, USER, guild_on
from tests.standin.process import Process, until
from tests.standin.rest import HANG_UP, Request
from tests.standin.server import StandIn

__all__ = [
    "CHANNEL",
    "GUILD",
    "HANG_UP",
    "TOKEN",
    "USER",
    "Exchange",
    "Process",
    "Request",
    "StandIn",
    "button",
    "guild_on",
    "text_of",
    "until",
]
