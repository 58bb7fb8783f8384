"""One writer that commits whatever is waiting as a single transaction."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Executable
from sqlalchemy.exc import IntegrityError, OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.storage.engine import begin_writing


class Conflict(Exception):
    """Someone else changed it first. Nothing was written."""


@dataclass(slots=True)
class Change:
    statement: Executable
    values: Mapping[str, Any] | None = None
    must_match: bool = False
    """A conflict unless it touches a row."""
    mergeable: bool = False
    """May run last, in one call with the same statement from other commits."""


@dataclass(slots=True)
class _Commit:
    changes: Sequence[Change]
    done: asyncio.Future[None]

    def finish(self, error: Exception | None = None) -> None:
        if self.done.cancelled():
            return
        if error is None:
            self.done.set_result(None)
        else:
            self.done.set_exception(Conflict() if isinstance(error, IntegrityError) else error)


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._waiting: list[_Commit] = []
        self._task: asyncio.Task[None] | None = None

    async def commit(self, changes: Sequence[Change]) -> None:
        """Returns once all of them are on disk. If the caller is cancelled, they may still get there."""
        commit = _Commit(changes, asyncio.get_running_loop().create_future())
        self._waiting.append(commit)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await commit.done

    async def flush(self) -> None:
        if self._task and not self._task.done():
            await asyncio.shield(self._task)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write(batch)

    async def _write(self, batch: list[_Commit]) -> None:
        try:
            async with self._engine.begin() as connection:
                await connection.run_sync(_apply, batch)
        except Exception as error:
            # One bad commit must not fail the rest; but if the database itself is at fault, all have failed.
            if len(batch) > 1 and not isinstance(error, OperationalError | OSError):
                for commit in batch:
                    await self._write([commit])
            else:
                for commit in batch:
                    commit.finish(error)
        else:
            for commit in batch:
                commit.finish()


def _apply(connection: Connection, batch: list[_Commit]) -> None:
    begin_writing(connection)
    merged: dict[Executable, list[Mapping[str, Any]]] = {}
    for commit in batch:
        for change in commit.changes:
            if change.mergeable:
                merged.setdefault(change.statement, []).append(change.values or {})
            elif not connection.execute(change.statement, change.values).rowcount and change.must_match:
                raise Conflict
    for statement, rows in merged.items():
        connection.execute(statement, rows)
