"""Reading and committing, on SQLite or PostgreSQL alike."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from sqlalchemy import Executable, Row, Table

from bot.storage.engine import open_engine
from bot.storage.failures import FAILURES, Unavailable, is_disconnect, reason
from bot.storage.migrate import migrate
from bot.storage.writer import Change, Writer

AnyRow = Row[*tuple[Any, ...]]


class Database:
    def __init__(self, url: str) -> None:
        self._url = url
        self.engine = open_engine(url, patient=False)
        self._writer = Writer(self.engine)
        self._upserts: dict[Table, Executable] = {}

    async def open(self) -> None:
        if self.engine.dialect.name == "sqlite":
            await migrate(self.engine)
            return
        # A migration, or waiting for another process's, may take longer than any command should.
        patient = open_engine(self._url)
        try:
            await migrate(patient)
        finally:
            await patient.dispose()

    async def close(self) -> None:
        await self._writer.close()
        await self.engine.dispose()

    async def rows(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[AnyRow]:
        try:
            try:
                return await self._read(statement, values)
            except FAILURES as error:
                if not is_disconnect(error):
                    raise
                return await self._read(statement, values)
        except FAILURES as error:
            raise Unavailable(reason(error)) from error

    async def _read(self, statement: Executable, values: Mapping[str, Any] | None) -> Sequence[AnyRow]:
        async with self.engine.connect() as connection:
            return (await connection.execute(statement, values)).all()

    async def row(self, statement: Executable, values: Mapping[str, Any] | None = None) -> AnyRow | None:
        return next(iter(await self.rows(statement, values)), None)

    async def commit(self, *changes: Change) -> None:
        """All or nothing."""
        try:
            await self._writer.commit(changes)
        except FAILURES as error:
            raise Unavailable(reason(error)) from error

    def put(self, table: Table, /, **values: Any) -> Change:
        """Insert a whole row, or replace the one with its key."""
        if table not in self._upserts:
            insert = import_module(f"sqlalchemy.dialects.{self.engine.dialect.name}").insert(table)
            rest = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
            self._upserts[table] = insert.on_conflict_do_update(index_elements=table.primary_key, set_=rest)
        return Change(self._upserts[table], values, mergeable=True)
