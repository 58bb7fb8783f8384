import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.ops import database

DATABASE = Path("chandelier.db")


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        return [row[0] for row in file.execute(statement)]


def note(key):
    sql(DATABASE, f"INSERT INTO meta VALUES ('{key}', '')")


def notes(path=DATABASE):
    return sql(path, "SELECT key FROM meta ORDER BY key")


@pytest.fixture
def saved(ok):
    """A backup that holds `early`, of a database that now holds `late` too."""
    ok("migrate")
    note("early")
    path = Path(ok("backup"))
    note("late")
    return path


def test_a_backup_is_one_private_file(saved):
    assert notes(saved) == ["early"]
    assert list(saved.parent.iterdir()) == [saved] and saved.stat().st_mode & 0o077 == 0
    assert sql(saved, "PRAGMA journal_mode") == ["delete"]


def test_a_backup_has_what_is_committed_and_not_what_is_under_way(saved, ok):
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as bot:
        bot.execute("INSERT INTO meta VALUES ('only in the WAL', '')")
        bot.execute("BEGIN IMMEDIATE")
        bot.execute("INSERT INTO meta VALUES ('under way', '')")
        assert notes(ok("backup", "elsewhere/")) == ["early", "late", "only in the WAL"]


def test_a_backup_never_overwrites(saved, ok, refused):
    assert len({ok("backup"), ok("backup"), str(saved)}) == 3
    assert "exists already" in refused("backup", saved)
    assert notes(saved) == ["early"]


def test_a_backup_that_cannot_be_written(saved, refused):
    assert "Could not back up" in refused("backup", saved / "under-a-file.db")


def test_there_is_no_backup_of_nothing(refused, tmp_path):
    assert "stored nothing" in refused("backup")
    assert not list(tmp_path.iterdir())


def test_restore_keeps_what_it_replaced(saved, ok):
    kept = ok("restore", saved).split(" kept as ")[1].rstrip(".")
    assert notes() == ["early"]
    ok("restore", kept)
    assert notes() == ["early", "late"]


def test_restore_after_a_crash_keeps_the_wal_with_the_old_file(saved, ok):
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as bot:
        bot.execute("INSERT INTO meta VALUES ('only in the WAL', '')")
        for suffix in ("", "-wal"):
            shutil.copy(f"{DATABASE}{suffix}", f"crashed.db{suffix}")
    kept = ok("restore", saved, DATABASE_URL="sqlite:///crashed.db").split(" kept as ")[1].rstrip(".")
    assert notes("crashed.db") == ["early"]
    ok("restore", kept, DATABASE_URL="sqlite:///crashed.db")
    assert notes("crashed.db") == ["early", "late", "only in the WAL"]


def test_restore_replaces_a_ruined_or_missing_database(saved, ok):
    DATABASE.write_bytes(b"ruined" * 1000)
    ok("restore", saved)
    assert notes() == ["early"]
    assert [path.read_bytes() for path in saved.parent.glob("replaced-*")] == [b"ruined" * 1000]
    DATABASE.unlink()
    assert "kept" not in ok("restore", saved)
    assert notes() == ["early"]


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])


@pytest.mark.parametrize(
    "spoil",
    [
        Path.unlink,
        scribble,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"not SQLite" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:20_000]),
        lambda path: sql(path, "DROP TABLE players"),
        lambda path: sql(path, "DROP TABLE alembic_version"),
        lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"),
    ],
)
def test_restore_verifies_first(saved, refused, spoil):
    spoil(saved)
    assert "Nothing was changed" in refused("restore", saved)
    assert notes() == ["early", "late"]


def test_restore_and_copy_wait_for_the_bot_to_stop(saved, refused):
    with database.exclusive(database.parse(f"sqlite:///{DATABASE}")):
        assert "Stop it first" in refused("restore", saved)
        assert "Stop it first" in refused("copy", DATABASE, "sqlite:///other.db")
    assert notes() == ["early", "late"]


def test_copy_refuses_a_missing_source_and_a_copy_onto_itself(saved, refused):
    assert "no database at" in refused("copy", "typo.db")
    assert "onto itself" in refused("copy", DATABASE)


def test_copy_leaves_a_backup_as_it_is(saved, ok):
    before = saved.read_bytes()
    assert "1 rows copied" in ok("copy", saved, "sqlite:///other.db")
    assert notes("other.db") == ["early"]
    assert saved.read_bytes() == before and list(saved.parent.iterdir()) == [saved]


def test_postgresql_is_backed_up_to_a_file_and_restored_by_copy(saved, ok, refused, postgres_url):
    sql(DATABASE, "INSERT INTO channels VALUES (1 << 62, 2, 1, '[7, 8]', NULL)")
    sql(DATABASE, "INSERT INTO boards VALUES (1 << 62, x'00ff')")
    assert "chandelier copy" in refused("restore", saved, DATABASE_URL=postgres_url)
    assert "4 rows copied" in ok("copy", DATABASE, postgres_url)
    dump = ok("backup", DATABASE_URL=postgres_url)
    ok("copy", dump, DATABASE_URL="sqlite:///again.db")
    assert notes("again.db") == ["early", "late"]
    assert sql("again.db", "SELECT channel_id || ' ' || json(gms) FROM channels") == [f"{1 << 62} [7,8]"]
    assert sql("again.db", "SELECT state FROM boards") == [b"\0\xff"]
    indexes = "SELECT name FROM sqlite_master WHERE name LIKE 'ix%' ORDER BY name"
    assert sql(dump, indexes) == sql(DATABASE, indexes)
