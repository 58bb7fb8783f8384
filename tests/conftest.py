import logging

import pytest

pytest.register_assert_rewrite("tests.harness")

from tests.harness import open_table  # noqa: E402


@pytest.fixture(autouse=True)
def settings(monkeypatch):
    """Tests see none of the developer's own settings, and type faster than any player."""
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("FLOOD_LIMIT", "0")


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """discord.py only logs what a listener or an autocomplete raises."""
    yield
    if not request.node.get_closest_marker("logs_errors"):
        errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
        assert not errors, [logging.Formatter().format(record) for record in errors]


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path}/table.db"


@pytest.fixture
async def table(database_url):
    async with open_table(database_url) as opened:
        yield opened
