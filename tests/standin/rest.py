"""The REST API: what is asked of it, how it answers, and the faults put in its way."""

import json
import re
import time
from dataclasses import dataclass

from aiohttp import web

from tests.standin import payloads

PREFIX = "/api/v10"
MESSAGE, THINKING, EDIT = 4, 5, 7
LOADING = 128
HANG_UP = 599
"""As a fault's status: close the connection in place of an answer."""
CONTENTS = ("content", "embeds", "components", "flags")


@dataclass(slots=True)
class Request:
    method: str
    path: str
    body: object
    at: float
    status: int = 0


@dataclass
class Fault:
    method: str
    pattern: str
    status: int
    code: int
    times: float
    after: bool
    retry_after: float
    hits: int = 0

    def strikes(self, request):
        return (
            self.hits < self.times and self.method == request.method and re.search(self.pattern, request.path)
        )


class Refused(Exception):
    """With a status and one of Discord's codes."""


class Rest:
    def __init__(self, standin):
        self._standin = standin
        routes = [
            ("POST", r"/interactions/\d+/([^/]+)/callback", self._callback),
            ("POST", r"/webhooks/\d+/([^/]+)", self._follow_up),
            ("GET|PATCH", r"/webhooks/\d+/([^/]+)/messages/(?:@|%40)original", self._original),
            ("PATCH", r"/channels/(\d+)/messages/(\d+)", self._edit),
            ("POST", r"/channels/(\d+)/messages", self._post),
            ("DELETE", r"/channels/(\d+)/messages/(\d+)", self._delete),
            ("PUT|DELETE", r"/channels/(\d+)(?:/messages)?/pins/(\d+)", self._pin),
            ("GET|PUT", r"/applications/\d+(?:/guilds/\d+)?/commands", self._commands),
            ("GET", r"/users/@me", lambda *_: payloads.user(payloads.APPLICATION)),
            ("GET", r"/users/@me/guilds", self._guilds),
            ("GET", r"(?:/oauth2)?/applications/@me", lambda *_: payloads.application()),
            ("GET", r"/guilds/\d+/members/(\d+)", lambda _, __, user: payloads.member(int(user))),
            ("GET", r"/gateway(?:/bot)?", self._gateway),
        ]
        self._routes = [(methods, re.compile(pattern), handle) for methods, pattern, handle in routes]

    async def serve(self, raw):
        standin = self._standin
        body, files = await _read(raw)
        request = Request(raw.method, raw.path.removeprefix(PREFIX), body, time.perf_counter())
        if standin.record:
            standin.requests.append(request)
        fault = next((one for one in standin.faults if one.strikes(request)), None)
        try:
            if fault is None or fault.after:
                answer = self._route(request, files, raw.headers.get("Authorization"))
            if fault:
                fault.hits += 1
                raise Refused(fault.status, fault.code)
            request.status = 204 if answer is None else 200
        except Refused as refused:
            request.status, code = refused.args
            answer = {"message": "Refused by the stand-in", "code": code}
            if request.status == HANG_UP:
                raw.transport.abort()
            elif request.status == 429:
                answer |= {"retry_after": fault.retry_after, "global": False}
        # discord.py wants exactly this Content-Type, and takes a 429 without Via for a ban.
        return web.Response(
            status=request.status,
            body=None if answer is None else json.dumps(answer).encode(),
            headers={"Content-Type": "text/plain" if answer is None else "application/json", "Via": "1.1 x"},
        )

    def _route(self, request, files, authorization):
        has_own_token = request.path.startswith(("/interactions/", "/webhooks/"))
        if not has_own_token and authorization != f"Bot {self._standin.token}":
            raise Refused(401, 0)
        for methods, pattern, handle in self._routes:
            if request.method in methods and (found := pattern.fullmatch(request.path)):
                return handle(request, files, *found.groups())
        raise Refused(404, 0)

    def _new_message(self, channel, body):
        message = _fill(payloads.message(channel), body)
        if self._standin.record:
            self._standin.messages[message["id"]] = message
        return message

    def _exchange(self, token, files, missing):
        if (exchange := self._standin.exchanges.get(token)) is None:
            raise Refused(404, missing)
        exchange.files |= files
        return exchange

    def _callback(self, request, files, token):
        exchange = self._exchange(token, files, missing=10062)
        if exchange.callback:
            raise Refused(400, 40060)
        kind, data = request.body["type"], request.body.get("data") or {}
        exchange.acknowledge(request.body)
        if kind in (MESSAGE, THINKING):
            exchange.original = self._new_message(exchange.payload["channel_id"], data)
        if kind == MESSAGE:
            exchange.answer(exchange.original)
        elif kind == THINKING:
            exchange.original["flags"] |= LOADING
        elif kind == EDIT:
            _fill(exchange.original, data)
        made = {"response_message_id": exchange.original["id"]} if exchange.original else {}
        return {"interaction": {"id": exchange.payload["id"], **made}}

    def _acknowledged(self, token, files):
        exchange = self._exchange(token, files, missing=10015)
        if not exchange.callback:
            raise Refused(404, 10015)
        return exchange

    def _follow_up(self, request, files, token):
        exchange = self._acknowledged(token, files)
        exchange.answer(self._new_message(exchange.payload["channel_id"], request.body))
        return exchange.message

    def _original(self, request, files, token):
        exchange = self._acknowledged(token, files)
        message = exchange.original
        if request.method == "PATCH":
            flags = message["flags"]
            _fill(message, request.body)["flags"] = flags & ~LOADING
            if flags & LOADING:
                exchange.answer(message)
        return message

    def _check_channel(self, channel):
        if int(channel) in self._standin.deleted_channels:
            raise Refused(404, 10003)

    def _message(self, channel, message):
        self._check_channel(channel)
        if not self._standin.record:
            return payloads.message(channel) | {"id": message}
        if message not in self._standin.messages:
            raise Refused(404, 10008)
        return self._standin.messages[message]

    def _post(self, request, _, channel):
        self._check_channel(channel)
        return self._new_message(channel, request.body)

    def _edit(self, request, _, channel, message):
        return _fill(self._message(channel, message), request.body)

    def _delete(self, _, __, channel, message):
        self._standin.messages.pop(self._message(channel, message)["id"], None)

    def _pin(self, request, _, channel, message):
        self._message(channel, message)["pinned"] = request.method == "PUT"

    def _commands(self, request, _):
        if request.method == "PUT":
            owner = {"application_id": str(payloads.APPLICATION), "description": ""}
            self._standin.commands = [owner | one | {"id": str(n)} for n, one in enumerate(request.body, 1)]
        return self._standin.commands

    def _guilds(self, *_):
        shared = {"icon": None, "owner": False, "permissions": str(self._standin.permissions), "features": []}
        return [{"id": str(one), "name": f"server-{one}", **shared} for one in self._standin.guilds]

    def _gateway(self, *_):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._standin.gateway_url, "shards": 1, "session_start_limit": limit}


def _fill(message, body):
    message |= {key: body[key] for key in CONTENTS if body.get(key) is not None}
    return message


async def _read(raw):
    if raw.content_type != "multipart/form-data":
        data = await raw.read()
        return json.loads(data) if data else None, {}
    body, files = None, {}
    async for part in await raw.multipart():
        if part.filename:
            files[part.filename] = bytes(await part.read())
        else:
            body = json.loads(await part.read())
    return body, files
