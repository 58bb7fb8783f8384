"""A loopback relay to the test's PostgreSQL, which can be cut."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url


class Wire:
    def __init__(self, url):
        self._target = make_url(url)
        self._ends = set()
        self.down = False
        self.silent = False
        """Swallow everything, as a network does that has gone without a word."""
        self.lose_next_commit = False
        """Let it through, and cut the line in place of its answer."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        url = self._target.set(host="127.0.0.1", port=port, query={"ssl": "disable"})
        self.url = url.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self, *, stay_down=False):
        self.down = stay_down
        for end in self._ends:
            end.transport.abort()

    async def _relay(self, from_client, client):
        if self.down:
            client.transport.abort()
            return
        from_server, server = await asyncio.open_connection(self._target.host, self._target.port or 5432)
        self._ends |= {client, server}
        await asyncio.gather(self._pump(from_client, server), self._pump(from_server, client))
        self._ends -= {client, server}

    async def _pump(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                if self.lose_next_commit and data.startswith(b"C\0\0\0\x0bCOMMIT\0"):
                    self.lose_next_commit = False
                    break
                if not self.silent:
                    writer.write(data)
        writer.transport.abort()
