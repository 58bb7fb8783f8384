"""The stand-in itself: what a test says to it."""

import math
import re

from aiohttp import web

from tests.standin import payloads
from tests.standin.exchange import Exchange, button
from tests.standin.gateway import Gateway
from tests.standin.payloads import CHANNEL, GUILD, TOKEN, USER
from tests.standin.process import Process
from tests.standin.rest import PREFIX, Fault, Rest

COMMAND, PRESS, AUTOCOMPLETE = 2, 3, 4


class StandIn:
    def __init__(self, *, token=TOKEN, guilds=None, record=True):
        """`guilds` lists each server's channels at login; commands may come from others too.

        Without `record` it keeps no requests or messages, and only the latest exchanges: for long runs.
        """
        self.token, self.record = token, record
        self.guilds = {GUILD: [CHANNEL]} if guilds is None else guilds
        self.permissions = payloads.BOT_PERMISSIONS
        self.requests, self.faults, self.commands = [], [], []
        self.messages, self.exchanges = {}, {}
        self.deleted_channels = set()
        self.gateway, self._rest = Gateway(self), Rest(self)

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.gateway_url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        self.gateway.drop()
        await self._runner.cleanup()

    async def _serve(self, request):
        try:
            return await (self._rest if request.path.startswith(PREFIX) else self.gateway).serve(request)
        except ConnectionError:
            return web.Response(status=400)  # the bot was killed in mid-request

    def launch(self, *argv, cwd, env=None, script=None):
        """`async with` it to run `chandelier *argv`, or any discord.py `script`, against this stand-in."""
        return Process(self, argv, cwd, {"DISCORD_TOKEN": self.token, **(env or {})}, script)

    def slash(self, path, /, *, guild=GUILD, channel=CHANNEL, user=USER, **options):
        """Send a command now. An option's type follows its value's; write `as_` for `as`."""
        return self.send(self.interaction(COMMAND, payloads.command(path, options), guild, channel, user))

    def autocomplete(self, path, focused, /, *, guild=GUILD, channel=CHANNEL, user=USER, **options):
        """The choices are in `callback`, once it is `acknowledged()`."""
        data = payloads.command(path, {focused: ""} | options, focused)
        return self.send(self.interaction(AUTOCOMPLETE, data, guild, channel, user))

    def press(self, message, label, *, guild=GUILD, user=USER):
        """Press the button whose label begins so."""
        data = {"component_type": 2, "custom_id": button(message, label)}
        return self.send(
            self.interaction(PRESS, data, guild, message["channel_id"], user) | {"message": message}
        )

    def interaction(self, kind, data, guild=GUILD, channel=CHANNEL, user=USER):
        return payloads.interaction(kind, data, guild, channel, user, self.permissions)

    def send(self, payload):
        """Deliver an interaction. Given an exchange's `payload`, delivers that one again."""
        exchange = self.exchanges.setdefault(payload["token"], Exchange(payload))
        if not self.record and len(self.exchanges) > 20_000:
            self.exchanges = dict(list(self.exchanges.items())[10_000:])
        self.gateway.dispatch(int(payload["guild_id"]), "INTERACTION_CREATE", payload)
        return exchange

    def expire(self, exchange):
        """Forget an interaction, as Discord does one that is not acknowledged in time."""
        del self.exchanges[exchange.payload["token"]]

    def delete_channel(self, channel, guild=GUILD):
        self.deleted_channels.add(channel)
        self.guilds[guild] = [one for one in self.guilds[guild] if one != channel]
        self.gateway.dispatch(guild, "CHANNEL_DELETE", payloads.channel(channel, guild))

    def fail(self, method, pattern, status, *, code=0, times=1, after=False, retry_after=0.05):
        """Refuse the next requests whose path matches; all of them if `times` is None.

        With `after`, each is carried out first, as when only the answer is lost. The result counts `hits`.
        """
        self.faults.append(Fault(method, pattern, status, code, times or math.inf, after, retry_after))
        return self.faults[-1]

    def asked(self, method, pattern):
        return [one for one in self.requests if one.method == method and re.search(pattern, one.path)]

    def history(self, channel=CHANNEL):
        return [one for one in self.messages.values() if one["channel_id"] == str(channel)]
