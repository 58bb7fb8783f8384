"""The optional HTTP port: /healthz and /metrics."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import prometheus_client as prometheus
from aiohttp import web

from bot.client import Chandelier
from bot.settings import SetupError

DATABASE_SECONDS = 3
_RESULTS = ("ok", "refused", "unavailable", "undelivered", "error")
_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Monitor:
    def __init__(self, client: Chandelier) -> None:
        self._client = client
        self._probe: asyncio.Task[bool] | None = None
        self._registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self._commands = prometheus.Counter(
            "chandelier_commands", "Commands and presses, by how they ended", ["result"], registry=registry
        )
        for result in _RESULTS:
            self._commands.labels(result)
        self._seconds = prometheus.Histogram(
            "chandelier_command_seconds", "From arrival to last reply", buckets=_BUCKETS, registry=registry
        )
        for name, meaning, read in (
            ("gateway_up", "1 if every shard is connected", self._is_connected),
            ("gateway_latency_seconds", "Mean time to answer a heartbeat", lambda: client.latency),
            ("servers", "Servers on this process's shards", lambda: len(client.guilds)),
        ):
            prometheus.Gauge(f"chandelier_{name}", meaning, registry=registry).set_function(read)
        client.desk.observers.append(self._observe)

    @asynccontextmanager
    async def listening(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/healthz", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except (OSError, UnicodeError) as error:
                raise SetupError(
                    f"Cannot listen on {host} port {port}: {error}. Change HTTP_PORT or HTTP_HOST."
                ) from error
            yield
        finally:
            await runner.cleanup()

    def _observe(self, result: str, seconds: float) -> None:
        self._commands.labels(result).inc()
        self._seconds.observe(seconds)

    async def _metrics(self, _: web.Request) -> web.Response:
        body = prometheus.generate_latest(self._registry)
        return web.Response(body=body, headers={"Content-Type": prometheus.CONTENT_TYPE_LATEST})

    async def _health(self, _: web.Request) -> web.Response:
        parts = {"gateway": self._is_connected(), "database": await self._is_storing()}
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    def _is_connected(self) -> bool:
        client = self._client
        if client.is_closed() or not client.is_ready():
            return False
        return not any(shard.is_closed() for shard in client.shards.values())

    async def _is_storing(self) -> bool:
        # Until then the database may be unmigrated, or a newer one that must not be written to.
        if not self._client.application_id or self._client.is_closed():
            return False
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._write())
        done, _ = await asyncio.wait([self._probe], timeout=DATABASE_SECONDS)
        return bool(done) and done.pop().result()

    async def _write(self) -> bool:
        """A full disk and a locked file can both still be read."""
        try:
            await self._client.store.remember("health checked", str(time.time()))
        except Exception:  # whatever the driver raises, the answer is no
            return False
        return True
