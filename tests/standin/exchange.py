"""One interaction, and what the bot has said to it."""

import asyncio
import time

from tests.standin.payloads import PRIVATE

PATIENCE = 90
"""Seconds before any wait fails: far beyond what a loaded machine needs."""


def text_of(message):
    parts = [message["content"], *(embed.get("description") for embed in message["embeds"])]
    return "\n".join(filter(None, parts)).replace("\xa0", " ")


def buttons(message):
    """Custom ids by label."""
    children = (child for row in message["components"] for child in row["components"])
    return {child["label"]: child["custom_id"] for child in children if child["type"] == 2}


def button(message, label):
    """The custom id of the first button whose label begins so."""
    found = [custom_id for text, custom_id in buttons(message).items() if text.startswith(label)]
    assert found, f"no {label!r} among {list(buttons(message))}"
    return found[0]


class Exchange:
    """Await it for the first message that answers it. A deferral or an edit of the pressed one is none."""

    def __init__(self, payload):
        self.payload = payload
        self.messages = []
        self.files = {}
        """Bytes by file name."""
        self.callback = None
        """The body of the first response."""
        self.original = payload.get("message")
        self.sent = time.perf_counter()
        self.acknowledged_after = self.answered_after = None
        """In seconds."""
        self._changed = asyncio.Event()

    def acknowledge(self, callback):
        self.callback, self.acknowledged_after = callback, time.perf_counter() - self.sent
        self._changed.set()

    def answer(self, message):
        if not self.messages:
            self.answered_after = time.perf_counter() - self.sent
        self.messages.append(message)
        self._changed.set()

    async def until(self, condition):
        """Wait until `condition(self)` holds."""
        async with asyncio.timeout(PATIENCE):
            while not condition(self):
                self._changed.clear()
                await self._changed.wait()
        return self

    def __await__(self):
        return self.until(lambda _: self.messages).__await__()

    async def acknowledged(self):
        return await self.until(lambda _: self.callback)

    async def says(self, words):
        return await self.until(lambda _: words in self.text)

    @property
    def message(self):
        return self.messages[-1]

    @property
    def text(self):
        return "\n".join(map(text_of, self.messages))

    @property
    def labels(self):
        return [label for message in self.messages for label in buttons(message)]

    @property
    def private(self):
        return bool(self.message["flags"] & PRIVATE)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<Exchange {self.text!r} {self.labels}>"
