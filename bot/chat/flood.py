"""Telling a user who floods to slow down."""

from cachetools import LRUCache

from bot.chat.callers import now

MINUTE = 60


class Flood:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._counts: LRUCache[int, tuple[int, int]] = LRUCache(10_000)

    def check(self, user: int) -> str | None:
        """Count a command or press. Returns what to tell them if it is one too many."""
        if not self._limit:
            return None
        time = now()
        since, count = self._counts.get(user, (time, 0))
        if time - since >= MINUTE:
            since, count = time, 0
        self._counts[user] = since, count + 1
        if count < self._limit:
            return None
        wait = since + MINUTE - time
        return f"Slow down: the limit is {self._limit} commands and presses a minute. Try again in {wait} s."
