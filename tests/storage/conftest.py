import pytest

from bot.storage.store import Store


@pytest.fixture
async def open_store():
    """Opens any number, as so many processes would."""
    stores = []

    async def opened(url):
        stores.append(store := Store(url))
        await store.database.open()
        return store

    yield opened
    for store in stores:
        await store.database.close()


@pytest.fixture
async def store(open_store, database_url):
    return await open_store(database_url)
