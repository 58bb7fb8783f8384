"""One writer that commits whatever is waiting as a single transaction."""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Engine, Executable
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.storage.engine import plain_twin
from bot.storage.failures import InDoubt, is_disconnect, is_outage, leaves_doubt, reason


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
        # aiosqlite crosses to its thread eight times for a commit, which costs more than the commit.
        # So on SQLite the whole batch is handed to a thread at once.
        self.twin = plain_twin(engine)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._waiting: list[_Commit] = []
        self._task: asyncio.Task[None] | None = None

    async def commit(self, changes: Sequence[Change]) -> None:
        """Returns once all of them are on disk. If the caller is cancelled, they may still get there."""
        commit = _Commit(changes, asyncio.get_running_loop().create_future())
        self._waiting.append(commit)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await commit.done

    async def close(self) -> None:
        if self._task and not self._task.done():
            await asyncio.shield(self._task)
        if self.twin:
            await asyncio.get_running_loop().run_in_executor(self._thread, self.twin.dispose)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write(batch)

    async def _write(self, batch: list[_Commit]) -> None:
        error = await self._attempt(batch)
        if error and is_disconnect(error):
            # A pooled connection may have died long ago, and a new one work.
            error = await self._attempt(batch)
        # One bad commit must not fail the rest; but if the database itself is at fault, all have failed.
        if error and len(batch) > 1 and not (isinstance(error, InDoubt) or is_outage(error)):
            for commit in batch:
                await self._write([commit])
        else:
            for commit in batch:
                commit.finish(error)

    async def _attempt(self, batch: list[_Commit]) -> Exception | None:
        try:
            if self.twin:
                await asyncio.get_running_loop().run_in_executor(self._thread, _connect, self.twin, batch)
            else:
                async with self._engine.connect() as connection:
                    await connection.run_sync(_transact, batch)
        except Exception as error:
            return error
        return None


def _connect(engine: Engine, batch: list[_Commit]) -> None:
    with engine.connect() as connection:
        _transact(connection, batch)


def _transact(connection: Connection, batch: list[_Commit]) -> None:
    applied = False
    try:
        with connection.begin():
            _apply(connection, batch)
            applied = True
    except Exception as error:
        if applied and leaves_doubt(error):
            # Never tried again: had it landed, that would look like a conflict, and the command be redone.
            raise InDoubt(reason(error)) from error
        raise


def _apply(connection: Connection, batch: list[_Commit]) -> None:
    merged: dict[Executable, list[Mapping[str, Any]]] = {}
    for commit in batch:
        for change in commit.changes:
            if change.mergeable:
                merged.setdefault(change.statement, []).append(change.values or {})
            elif not connection.execute(change.statement, change.values).rowcount and change.must_match:
                raise Conflict
    for statement, rows in merged.items():
        connection.execute(statement, rows)
