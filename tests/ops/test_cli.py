import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import bot.cli
from bot.ops import database
from bot.settings import Settings, with_driver

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "Bot hunter2"}, "DISCORD_TOKEN has spaces"),
        ({"DATABASE_URL": "chandelier.db"}, "not a database URL"),
        ({"DATABASE_URL": "postgresql://me:hunter2@127.0.0.1:port/x"}, "not a database URL"),
        ({"DATABASE_URL": "postgresql://me:a@hunter2@127.0.0.1/x"}, "%40"),
        ({"DATABASE_URL": "mysql://me:hunter2@127.0.0.1/x"}, "mysql, which is not supported"),
        ({"DATABASE_URL": "sqlite://chandelier.db"}, "three slashes"),
        ({"DATABASE_URL": "sqlite:///:memory:"}, "must name a file"),
        ({"DATABASE_URL": "sqlite:///no/such/folder/x.db"}, "can write to the file and its folder"),
        ({"FLOOD_LIMIT": "-1"}, "FLOOD_LIMIT must be a whole number"),
        ({"HTTP_PORT": "70000"}, "HTTP_PORT must be a whole number from 0 to 65535"),
        ({"SHARD_COUNT": "0"}, "SHARD_COUNT must be a whole number from 1"),
        ({"SHARD_IDS": "one"}, "SHARD_IDS must look like"),
        ({"SHARD_IDS": "0-2", "SHARD_COUNT": "2"}, "the last is 1"),
        ({"LOG_FORMAT": "xml"}, "LOG_FORMAT must be plain or json"),
    ],
)
def test_a_bad_setting_is_one_line(refused, env, words):
    line = refused("run", **{"DISCORD_TOKEN": "some.secret"} | env)
    assert words in line and "hunter2" not in line


def test_an_unreachable_postgresql_is_one_line(refused, closed_port):
    line = refused("migrate", DATABASE_URL=f"postgresql://me:hunter2@127.0.0.1:{closed_port}/table")
    assert "table on PostgreSQL at 127.0.0.1" in line and "hunter2" not in line


def test_a_missing_driver_names_the_extra(refused, monkeypatch, closed_port):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    assert "'.[postgres]'" in refused("migrate", DATABASE_URL=f"postgresql://127.0.0.1:{closed_port}/x")


def test_a_file_that_is_no_database_is_left_alone(refused, tmp_path):
    (file := tmp_path / "chandelier.db").write_text("shopping list\n" * 100)
    assert "not a database" in refused("migrate")
    assert file.read_text() == "shopping list\n" * 100


def test_a_read_only_database_is_refused_though_up_to_date(ok, refused, tmp_path):
    ok("migrate")
    with (tmp_path / "chandelier.db").open("r+b") as file:
        file.seek(18)
        file.write(b"\3")  # a write version that SQLite will only read: unlike chmod, it binds root too
    assert "readonly" in refused("run", DISCORD_TOKEN="some.secret")


def test_env_file_is_read_and_the_environment_wins(ok, tmp_path):
    (tmp_path / ".env").write_text("DATABASE_URL=sqlite:///filed.db\n", encoding="utf-8-sig")
    assert "filed.db is up to date" in ok("migrate")
    assert "given.db is up to date" in ok("migrate", DATABASE_URL="sqlite:///given.db")
    with closing(sqlite3.connect(tmp_path / "given.db")) as file:
        assert file.execute("SELECT count(*) FROM channels").fetchone() == (0,)


def test_an_env_file_in_utf_16_is_explained(refused, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=x\n", encoding="utf-16")
    assert "UTF-8" in refused("migrate")


def test_the_example_explains_every_setting_and_works_as_it_is(ok, tmp_path):
    example = (ROOT / ".env.example").read_text()
    names = set(re.findall(r'\("([A-Z_]+)"', (ROOT / "bot/settings.py").read_text()))
    assert len(names) == len(Settings.__dataclass_fields__)
    assert names <= set(re.findall(r"^#?(\w+)=", example, re.MULTILINE))
    assert names <= set(re.findall(r"`(\w+)`", (ROOT / "docs/self-hosting.md").read_text()))
    (tmp_path / ".env").write_text(example)
    assert "up to date" in ok("migrate")


def test_shards(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "8")
    monkeypatch.setenv("SHARD_IDS", "7, 0-2,1")
    settings = Settings.from_environment()
    assert (settings.shard_count, settings.shard_ids) == (8, [0, 1, 2, 7])


def test_urls_as_hosting_services_write_them():
    assert with_driver("postgres://u:p@h/d?sslmode=require") == "postgresql+asyncpg://u:p@h/d?ssl=require"
    assert with_driver("sqlite:////data/x.db") == "sqlite+aiosqlite:////data/x.db"


@pytest.mark.parametrize(
    ("argv", "expected"), [([], (None, True)), (["demo", "--port", 8123, "--no-browser"], (8123, False))]
)
def test_the_demo_is_what_starts_without_a_token(ok, monkeypatch, argv, expected):
    calls = []
    monkeypatch.setattr("bot.demo.run", lambda *arguments: calls.append(arguments))
    monkeypatch.setattr(bot.cli.signal, "signal", lambda *_: None)
    ok(*argv)
    assert calls == [expected]


def test_a_missing_simulator_names_the_extra(refused, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert "'.[demo]'" in refused()


def test_the_lock_follows_a_link(refused, tmp_path):
    (tmp_path / "alias.db").symlink_to("chandelier.db")
    with database.exclusive(database.parse("sqlite:///alias.db")):
        assert "Another Chandelier process" in refused("migrate")


def test_an_ordinary_start_loads_nothing_it_does_not_need(ok):
    ok("migrate")
    code = "import sys, bot.cli, bot.ops.serve; bot.cli.main(['migrate']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, env=os.environ).split()
    assert "discord" in loaded
    assert not {"alembic", "prometheus_client", "simcord", "PIL", "asyncpg"} & set(loaded)
