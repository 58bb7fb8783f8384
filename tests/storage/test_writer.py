"""The batching writer, and the traps on the way to it."""

import asyncio

import pytest
from sqlalchemy import event, text

from bot.storage.channels import Heading, Stored
from bot.storage.failures import Unavailable
from bot.storage.writer import Change, Conflict
from tests.storage.rows import step, versions


def together(store, *commits):
    return asyncio.gather(*[store.database.commit(*one) for one in commits], return_exceptions=True)


async def test_commits_that_wait_together_share_one_transaction(store):
    transactions = []
    event.listen(
        store.database._writer.twin or store.database.engine.sync_engine, "commit", transactions.append
    )
    assert await together(store, *(step(store, channel, 1) for channel in range(50))) == [None] * 50
    assert len(transactions) == 1
    assert [await versions(store, channel) for channel in range(50)] == [[1]] * 50


async def test_a_commit_is_all_or_nothing(store):
    with pytest.raises(Conflict):
        await store.database.commit(
            store.players.save(1, 7, Stored(1, b"{}")), *step(store, 1, 1), store.notes.use_up(404)
        )
    assert await store.players.users(1) == [] and await versions(store, 1) == []


async def test_a_conflict_does_not_fail_its_batch(store):
    first, rival, other = await together(
        store, step(store, 1, 1, b"first"), step(store, 1, 1, b"rival"), step(store, 2, 1)
    )
    assert (first, type(rival), other) == (None, Conflict, None)
    assert await store.channels.present(1) == (1, b"first")


@pytest.mark.parametrize("fault", ["a bad statement", "a number too big"])
async def test_a_bad_write_does_not_fail_its_batch(store, fault):
    bad = [Change(text("DELETE FROM nowhere"))] if fault == "a bad statement" else step(store, 2**70, 1)
    before, failed, after = await together(store, step(store, 1, 1), bad, step(store, 2, 1))
    assert (before, after) == (None, None) and isinstance(failed, Unavailable | OverflowError)
    assert await versions(store, 1) == await versions(store, 2) == [1]


async def test_a_stale_update_is_caught_inside_a_batch(store):
    """Row counts are needed for this, and asyncpg gives none for executemany."""
    await together(store, *([store.players.save(1, user, Stored(1, b"old"))] for user in (7, 8)))
    saves = [(7, b"first"), (7, b"stale"), (8, b"other")]
    results = await together(
        store, *([store.players.save(1, user, Stored(2, state))] for user, state in saves)
    )
    assert [type(result) for result in results] == [type(None), Conflict, type(None)]
    assert await store.players.get(1, 7) == (2, b"first")


async def test_the_last_of_two_puts_of_one_row_wins(store):
    headings = [Heading(1, 1, True, [gm], None) for gm in (7, 8)]
    assert await together(store, *([store.channels.describe(one)] for one in headings)) == [None, None]
    assert await store.channels.heading(1) == headings[1]


async def test_a_server_that_leaves_and_returns_in_one_batch_is_not_left_for_erasure(store):
    await asyncio.gather(store.guilds.depart(1, 1000), store.guilds.come_back(1))
    assert await store.guilds.departed() == {}


async def test_a_cancelled_caller_may_still_commit_and_does_not_kill_the_writer(store):
    cancelled, other = (asyncio.create_task(store.database.commit(*step(store, one, 1))) for one in (1, 2))
    await asyncio.sleep(0)
    cancelled.cancel()
    await other
    await store.database.commit(*step(store, 1, 2))
    assert cancelled.cancelled() and await versions(store, 1) == [1, 2]


async def test_closing_finishes_what_is_waiting(store, open_store, database_url):
    waiting = asyncio.create_task(store.database.commit(*step(store, 1, 1)))
    await asyncio.sleep(0)
    await store.database.close()
    assert await versions(await open_store(database_url), 1) == [1]
    await waiting


async def test_the_writer_leaves_no_task_behind_when_idle(store):
    before = asyncio.all_tasks()
    await store.database.commit(*step(store, 1, 1))
    await asyncio.sleep(0)
    assert asyncio.all_tasks() <= before


async def test_of_two_processes_making_one_version_only_one_does(store, open_store, database_url):
    rivals = [store, await open_store(database_url)]
    for version in range(1, 11):
        commits = [one.database.commit(*step(one, 1, version)) for one in rivals]
        results = await asyncio.gather(*commits, return_exceptions=True)
        assert {type(result) for result in results} == {type(None), Conflict}
    assert await versions(store, 1) == list(range(1, 11))
