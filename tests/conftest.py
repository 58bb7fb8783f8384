import logging
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.harness", "tests.faults.fights")

from tests.harness import open_table  # noqa: E402
from tests.storage import postgres  # noqa: E402

# With TEST_POSTGRES_URL set, every test in these folders that uses `database_url` runs on both databases.
ON_BOTH = ("storage", "table", "play", "campaign")


def pytest_configure(config):
    config.addinivalue_line("markers", "databases(*kinds): run on just these, of 'sqlite' and 'postgres'")


def pytest_generate_tests(metafunc):
    if "database_kind" not in metafunc.fixturenames:
        return
    marker = metafunc.definition.get_closest_marker("databases")
    folder = metafunc.definition.path.relative_to(Path(__file__).parent).parts[0]
    if marker:
        metafunc.parametrize("database_kind", marker.args)
    elif postgres.SERVER and folder in ON_BOTH:
        metafunc.parametrize("database_kind", ["sqlite", "postgres"])


def pytest_terminal_summary(terminalreporter):
    if not postgres.SERVER:
        terminalreporter.write_line(
            f"Skipped PostgreSQL: its own tests, and the second run of tests/{{{','.join(ON_BOTH)}}}. "
            "TEST_POSTGRES_URL is not set; .ci/run starts a server and sets it."
        )


@pytest.fixture(autouse=True)
def settings(monkeypatch):
    """Tests see none of the developer's own settings, and type faster than any player."""
    names = "DISCORD_TOKEN DATABASE_URL SHARD_COUNT SHARD_IDS HTTP_PORT HTTP_HOST LOG_LEVEL LOG_FORMAT"
    for name in names.split():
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
def database_kind():
    return "sqlite"


@pytest.fixture
def postgres_url():
    """An empty database. Skips the test where there is no server."""
    with postgres.fresh_database() as url:
        yield url


@pytest.fixture
def database_url(request, database_kind, tmp_path):
    if database_kind == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite+aiosqlite:///{tmp_path}/table.db"


@pytest.fixture
async def table(database_url):
    async with open_table(database_url) as opened:
        yield opened
