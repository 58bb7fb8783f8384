"""What goes into the tables comes out, the same on either database."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from bot.storage.bestiary import Beast
from bot.storage.channels import Heading, Stored, document_cache
from bot.storage.engine import begin_writing
from bot.storage.schema import metadata
from tests.storage.rows import BIG, EVERY_BYTE, everything, fill, line, step


async def test_the_migrations_make_just_the_tables_of_the_schema(store):
    def compare(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []
        # Alembic does not compare primary keys, and the version check rests on one.
        for name, table in metadata.tables.items():
            made = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert made == table.primary_key.columns.keys()

    async with store.database.engine.connect() as connection:
        await connection.run_sync(compare)


async def test_ddl_rolls_back_so_a_failed_migration_leaves_nothing(store):
    async with store.database.engine.connect() as connection:
        await connection.run_sync(begin_writing)
        await connection.exec_driver_sql("CREATE TABLE half (x INTEGER)")
        await connection.rollback()
        assert not await connection.run_sync(lambda sync: inspect(sync).has_table("half"))


@pytest.mark.databases("sqlite")
async def test_sqlite_waits_for_the_disk(store):
    assert await store.database.row(text("PRAGMA synchronous")) == (2,)
    assert await store.database.row(text("PRAGMA journal_mode")) == ("wal",)


async def test_the_largest_ids_and_any_bytes_come_back(store):
    await fill(store)
    assert await store.channels.present(BIG) == await store.players.get(BIG, BIG) == (1, EVERY_BYTE)
    assert await store.channels.board(BIG) == (await store.notes.get(BIG)).state == EVERY_BYTE
    assert await store.channels.heading(BIG) == Heading(BIG, BIG, True, [BIG, 7], None)


@pytest.mark.parametrize("odd", ["\x00", "\ud83d"], ids=["NUL", "half a surrogate pair"])
async def test_text_that_a_database_cannot_hold_is_replaced(store, odd):
    beast = Beast(1, "fudge", f"a{odd}", f"A{odd}", odd, 7)
    await store.database.commit(
        *store.channels.advance(line(1, 1, f"M{odd}g"), 0, b"{}"), store.bestiary.save(beast)
    )
    assert (await store.channels.lines(1))[0].user_name == "M\ufffdg"
    assert [one.name for one in await store.bestiary.all(1)] == ["A\ufffd"]
    await store.database.commit(store.bestiary.delete(beast))
    assert await store.bestiary.all(1) == []


async def test_the_present_is_the_newest_of_the_ring(store):
    for version in range(1, 8):
        await store.database.commit(*step(store, 1, version, b"%d" % version))
    assert await store.channels.present(1) == (7, b"7")
    assert [await store.channels.snapshot(1, slot) for slot in range(4)] == [b"6", b"7", b"5", b""]
    assert await store.channels.present(2) == Stored()


async def test_only_channels_whose_time_is_up_are_due(store):
    headings = [Heading(channel, 1, True, [], due) for channel, due in enumerate([99, 100, 101, None])]
    await store.database.commit(*map(store.channels.describe, reversed(headings)))
    assert await store.channels.due(100) == headings[:2]


async def test_erasing_a_server_takes_all_its_rows_and_no_others(store):
    await fill(store, guild=1)
    kept = await everything(store)
    await fill(store, guild=2)
    await store.guilds.erase(2)
    assert await everything(store) == kept and all(kept.values())


def test_the_cache_is_bounded_even_by_one_huge_document():
    cache = document_cache(10_000)
    for channel, size in enumerate([1000] * 50 + [50_000]):
        cache[channel] = Stored(1, bytes(size))
        assert cache.currsize <= 10_000
