"""The service over a database that it shares, or that fails it."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.cogs.watch import Watch
from bot.refusal import Refusal
from bot.rules import roster
from bot.service.caller import NOBODY, Caller
from bot.service.encounters import AddPlayer, End, SetHouseRule, SetLight, Start
from bot.service.erasure import GRACE
from bot.service.npcs import AddNpc
from bot.service.service import Service
from bot.service.timeouts import Tick
from bot.storage.failures import Unavailable

GUILD, CHANNEL, DAY = 1, 100, 86_400
GM, MEG = (Caller(GUILD, CHANNEL, user, name, 0) for user, name in [(7, "gm"), (8, "Meg")])


def service_on(store):
    return Service(store, lambda sides: 1, None)


async def names(service):
    return [one.name for one in (await service.look(GM)).play.encounter.combatants]


async def seat(service):
    return (await (await service.look(MEG)).player(MEG.user)).characters[0].seat


@pytest.fixture
async def service(store):
    service = service_on(store)
    await service.perform(GM, Start())
    await service.perform(MEG, AddPlayer(MEG.user))
    return service


@pytest.fixture
async def rival(service, open_store, database_url):
    """A second process, with a cache of its own."""
    return service_on(await open_store(database_url))


async def failing(*_):
    raise Unavailable("full")


async def test_a_stale_cache_overwrites_nothing(service, rival):
    for n, one in enumerate([rival, service, rival, service]):
        await one.perform(GM, AddNpc(f"Guard {n}"))
    assert await names(service) == ["Meg", "Guard 0", "Guard 1", "Guard 2", "Guard 3"]


async def test_a_timeout_that_two_processes_see_fires_once(service, rival):
    await service.perform(GM, SetHouseRule("timeout", "24"))
    for day in (1, 2):  # the reminder, and then the pass
        clock = Caller(GUILD, CHANNEL, NOBODY, "", day * DAY)
        ticks = [one.perform(clock, Tick()) for one in (service, rival)]
        results = await asyncio.gather(*ticks, return_exceptions=True)
        assert sum(isinstance(result, Refusal) for result in results) == 1
    assert [line.command for line in await service.store.channels.lines(CHANNEL)].count("timeout") == 2


async def test_a_cancelled_command_leaves_memory_and_disk_agreeing(service, rival):
    command = asyncio.create_task(service.perform(GM, SetLight("dark")))
    await asyncio.sleep(0)
    command.cancel()
    await service.perform(GM, AddNpc("Guard"))
    for one in (service, rival):
        assert await names(one) == ["Meg", "Guard"]
        assert (await one.look(GM)).play.encounter.light == "dark"


@pytest.mark.logs_errors
async def test_a_fight_that_the_rules_choke_on_can_still_be_ended_by_its_gm(service, monkeypatch):
    monkeypatch.setattr(roster, "end", lambda play: [][0])
    with pytest.raises(Refusal):
        await service.perform(MEG, End())
    assert (await service.perform(GM, End())).table.encounter is None
    assert await seat(service) is None


@pytest.fixture
def watch(service):
    return Watch(SimpleNamespace(service=service, client=SimpleNamespace(guilds=[SimpleNamespace(id=GUILD)])))


async def test_a_channel_deleted_during_an_outage_is_cleared_by_the_next_sweep(service, watch, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(service.store.database, "commit", failing)
        await watch.on_guild_channel_delete(SimpleNamespace(id=CHANNEL, guild=SimpleNamespace(id=GUILD)))
    assert await seat(service) == CHANNEL
    await watch.sweep(0)
    assert await seat(service) is None


async def test_a_server_that_returns_during_an_outage_is_not_erased(service, watch, monkeypatch):
    await service.store.guilds.depart(GUILD, 0)
    with monkeypatch.context() as patch:
        patch.setattr(service.store.database, "commit", failing)
        await watch.on_guild_join(SimpleNamespace(id=GUILD))
    await watch.sweep(GRACE)
    assert await names(service) == ["Meg"]
