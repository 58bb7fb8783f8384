import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory

from bot.settings import SetupError
from bot.storage import migrate as migrating
from bot.storage.engine import open_engine

NEXT = """
from alembic import op
revision, down_revision = "9000", "{last}"
def upgrade():
    op.execute("DELETE FROM meta")
    op.execute("{statement}")
"""


async def migrate(url, *statements):
    """Then runs the statements, and returns the last one's column."""
    engine = open_engine(url)
    try:
        await migrating.migrate(engine)
        async with engine.begin() as connection:
            for statement in statements:
                result = await connection.exec_driver_sql(statement)
            return result.scalars().all() if statements and result.returns_rows else None
    finally:
        await engine.dispose()


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Call it to install a later version, whose migration empties `meta` and then runs a statement."""
    monkeypatch.chdir(tmp_path)
    last, folder = migrating.revisions()[-1], tmp_path / "migrations"
    shutil.copytree(migrating.migrations_folder(), folder)
    monkeypatch.setattr(migrating, "migrations_folder", lambda: folder)

    def install(statement):
        (script := folder / "versions/9000_next.py").write_text(NEXT.format(last=last, statement=statement))
        return script

    return install


def test_file_names_give_the_revisions_that_alembic_finds():
    scripts = ScriptDirectory(str(migrating.migrations_folder())).walk_revisions()
    assert migrating.revisions() == [script.revision for script in scripts][::-1]


@pytest.mark.databases("sqlite", "postgres")
async def test_a_backup_comes_before_a_migration(database_url, release, tmp_path):
    await migrate(database_url, "INSERT INTO meta VALUES ('kept', '')")
    await migrate(database_url)
    assert not (tmp_path / "backups").exists()
    release("CREATE TABLE more (n INTEGER)")
    assert await migrate(database_url, "SELECT key FROM meta") == []
    (kept,) = (tmp_path / "backups").iterdir()
    assert migrating.file_revision(kept) == migrating.revisions()[-2]
    with closing(sqlite3.connect(kept)) as file:
        assert file.execute("SELECT key FROM meta").fetchall() == [("kept",)]


@pytest.mark.databases("sqlite", "postgres")
@pytest.mark.parametrize("obstacle", ["the backup", "the migration"])
async def test_nothing_changes_if_either_fails(database_url, release, tmp_path, obstacle):
    await migrate(database_url, "INSERT INTO meta VALUES ('kept', '')")
    script = release("DROP TABLE nothing_here")
    if obstacle == "the backup":
        (tmp_path / "backups").touch()
    with pytest.raises(Exception, match="Could not back up" if obstacle == "the backup" else "nothing_here"):
        await migrate(database_url)
    script.unlink()
    assert await migrate(database_url, "SELECT key FROM meta") == ["kept"]


@pytest.mark.databases("sqlite", "postgres")
async def test_a_newer_database_is_refused(database_url):
    await migrate(database_url, "UPDATE alembic_version SET version_num = '9000'")
    with pytest.raises(SetupError, match="newer Chandelier"):
        await migrate(database_url)


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_newer_file_is_not_touched(ok, refused, tmp_path, journal):
    ok("migrate")
    with closing(sqlite3.connect("chandelier.db", isolation_level=None)) as file:
        file.execute("UPDATE alembic_version SET version_num = '9000'")
        file.execute(f"PRAGMA journal_mode={journal}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "newer Chandelier" in refused("run", DISCORD_TOKEN="some.secret")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


async def test_several_at_once_migrate_postgresql_once(postgres_url, release):
    await asyncio.gather(*(migrate(postgres_url) for _ in range(4)))
    release("CREATE TABLE more AS SELECT 1 AS n")
    assert await asyncio.gather(*(migrate(postgres_url, "SELECT n FROM more") for _ in range(4))) == [[1]] * 4
