"""The gateway: shards, sessions, and the replay of what a session missed."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
BAD_TOKEN = 4004


class Session:
    def __init__(self, shard, count):
        self.id, self.shard, self.count = str(payloads.snowflake()), shard, count
        self.sequence = 0
        self.sent = deque(maxlen=2000)
        self.outbox = self.transport = None

    def serves(self, guild):
        return (guild >> 22) % self.count == self.shard

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.outbox:
            self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, standin):
        self._standin = standin
        self.sessions = {}
        """The newest of each shard."""
        self.identifies = self.resumes = 0

    def connected(self):
        return {shard for shard, session in self.sessions.items() if session.outbox}

    def dispatch(self, guild, event, data):
        for session in self.sessions.values():
            if session.serves(guild):
                session.dispatch(event, data)

    def drop(self, *, resumable=True):
        """Cut every connection without a goodbye. What is sent meanwhile is replayed on resuming."""
        for session in self.sessions.values():
            if session.outbox:
                session.outbox = None
                session.transport.abort()
        if not resumable:
            self.sessions.clear()

    async def serve(self, request):
        socket, outbox = web.WebSocketResponse(compress=False), asyncio.Queue()
        await socket.prepare(request)
        outbox.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))
        sender = asyncio.create_task(_send_all(socket, outbox))
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                op, data = (body := frame.json())["op"], body.get("d")
                if op == HEARTBEAT:
                    outbox.put_nowait(json.dumps({"op": HEARTBEAT_ACK}))
                elif op in (IDENTIFY, RESUME) and data["token"] != self._standin.token:
                    await socket.close(code=BAD_TOKEN)
                elif op == IDENTIFY:
                    self._identify(data, outbox, request.transport)
                elif op == RESUME:
                    self._resume(data, outbox, request.transport)
        finally:
            sender.cancel()
            for session in self.sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
        return socket

    def _identify(self, data, outbox, transport):
        standin = self._standin
        session = Session(*data.get("shard", (0, 1)))
        session.outbox, session.transport = outbox, transport
        self.sessions[session.shard] = session
        self.identifies += 1
        guilds = list(filter(session.serves, standin.guilds))
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "application": payloads.application(),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": standin.gateway_url,
            "shard": [session.shard, session.count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            channels = standin.guilds[guild]
            session.dispatch("GUILD_CREATE", payloads.guild(guild, channels, standin.permissions))

    def _resume(self, data, outbox, transport):
        session = next((one for one in self.sessions.values() if one.id == data["session_id"]), None)
        if session is None:
            outbox.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))
            return
        session.outbox, session.transport = outbox, transport
        self.resumes += 1
        for sequence, frame in session.sent:
            if sequence > data["seq"]:
                outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})


async def _send_all(socket, outbox):
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await outbox.get())
