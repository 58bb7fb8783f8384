from functools import partial

import pytest

from bot.storage.store import Store
from tests.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def launch(discord, database_url, tmp_path):
    return partial(discord.launch, "run", cwd=tmp_path, env={"DATABASE_URL": database_url})


@pytest.fixture
async def bot(launch):
    """The running process. Whatever the test did to it, it must log no traceback and stop cleanly."""
    async with launch() as process:
        yield await process.ready()
        if process.returncode is None:
            assert await process.stop() == 0, process.log
        assert "Traceback" not in process.log, process.log
        assert "secret-" not in process.log, "an interaction's token is in the log"


@pytest.fixture
async def store(database_url):
    """The test's own view of the bot's database."""
    store = Store(database_url)
    yield store
    await store.database.close()
