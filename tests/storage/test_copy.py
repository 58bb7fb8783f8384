"""Copying a SQLite installation, to PostgreSQL where there is one."""

import pytest
from sqlalchemy import text

from bot.settings import SetupError
from bot.storage import copy as copying
from bot.storage.copy import copy
from bot.storage.schema import metadata
from bot.storage.writer import Change
from tests.storage.rows import everything, fill, step


@pytest.fixture
def source_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path}/source.db"


@pytest.fixture
async def source(open_store, source_url):
    store = await open_store(source_url)
    await fill(store)
    return store


async def test_every_row_arrives_and_can_be_copied_back(
    source, source_url, database_url, open_store, tmp_path
):
    await source.database.commit(*(change for n in range(1, 2501) for change in step(source, 1, n)))
    counts = await copy(source_url, database_url)
    assert counts == dict.fromkeys(metadata.tables, 1) | {"log": 2501, "snapshots": 4}
    back = f"sqlite+aiosqlite:///{tmp_path}/back.db"
    assert await copy(database_url, back) == counts
    for url in (database_url, back):
        assert await everything(await open_store(url)) == await everything(source)


async def test_a_target_with_data_is_refused_untouched(source, source_url, store, database_url):
    await store.remember("mine", "yes")
    before = await everything(store)
    for target in (database_url, source_url):
        with pytest.raises(SetupError, match="already has data"):
            await copy(source_url, target)
    assert await everything(store) == before


async def test_a_copy_that_fails_part_way_leaves_nothing_and_can_be_repeated(
    source, source_url, store, database_url
):
    last = metadata.sorted_tables[-1].name
    await source.database.commit(Change(text(f"ALTER TABLE {last} RENAME TO lost")))
    with pytest.raises(SetupError, match="The copy failed"):
        await copy(source_url, database_url)
    assert not any((await everything(store)).values())
    await source.database.commit(Change(text(f"ALTER TABLE lost RENAME TO {last}")))
    assert all((await copy(source_url, database_url)).values())


async def test_the_copy_is_of_one_moment(source, source_url, store, database_url, monkeypatch):
    before, copy_table = await everything(source), copying._copy_table

    async def while_playing(table, *connections):
        await fill(source, guild=1 + metadata.sorted_tables.index(table))
        return await copy_table(table, *connections)

    monkeypatch.setattr(copying, "_copy_table", while_playing)
    await copy(source_url, database_url)
    assert await everything(store) == before != await everything(source)


async def test_a_source_from_a_newer_version_is_refused(source, source_url, database_url):
    await source.database.commit(Change(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(SetupError, match="newer"):
        await copy(source_url, database_url)


@pytest.mark.parametrize(
    ("contents", "words"), [(None, "no database at"), (b"", "not a Chandelier"), (b"x" * 999, "Cannot read")]
)
async def test_a_source_that_is_no_installation_is_refused(source_url, tmp_path, contents, words):
    if contents is not None:
        (tmp_path / "source.db").write_bytes(contents)
    with pytest.raises(SetupError, match=words):
        await copy(source_url, f"sqlite:///{tmp_path}/target.db")
    assert not (tmp_path / "target.db").exists()


@pytest.mark.parametrize("target", ["hunter2", "mysql://me:hunter2@127.0.0.1/x"])
async def test_a_bad_url_is_refused_without_repeating_it(source, source_url, target):
    with pytest.raises(SetupError, match="must look like") as caught:
        await copy(source_url, target)
    assert "hunter2" not in str(caught.value)


@pytest.mark.databases("postgres")
async def test_a_target_that_does_not_exist_is_refused(source, source_url, database_url):
    with pytest.raises(SetupError, match="does not exist"):
        await copy(source_url, f"{database_url}_missing")
