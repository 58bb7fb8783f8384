"""A server's data goes 30 days after the bot does."""

import discord
import pytest

from bot.chat.callers import now
from bot.service.erasure import take_roll_call
from tests.campaign.shelves import another_server, everything, traces

DAY = 24 * 3600


async def fill(table):
    await table.do("meg", "/character create name:Meg")
    await table.do("meg", "/bestiary save name:Page sheet:mook")
    await table.do("meg", "/initiative", dice="0000")


@pytest.fixture
async def watch(table):
    await fill(table)
    return table.bot.get_cog("Watch")


async def test_a_server_is_erased_after_thirty_days_and_no_other_is(table, watch):
    other = another_server(table)
    await fill(other)
    ids = table.guild.id, table.channel.id, table.person("meg").id
    kept = await traces(table, other.guild.id, other.channel.id)
    left = now()
    await watch.on_guild_remove(discord.Object(table.guild.id))

    before = await everything(table)
    await watch.sweep(left + 30 * DAY - 60)
    assert await everything(table) == before
    await watch.sweep(left + 30 * DAY + 60)
    assert await traces(table, *ids) == []
    assert await traces(table, other.guild.id, other.channel.id) == kept
    assert "no characters" in await table.do("meg", "/character list")
    assert "no fight" in await table.refused("meg", "/encounter show")


async def test_inviting_the_bot_back_in_time_keeps_everything(table, watch):
    before = await everything(table)
    await watch.on_guild_remove(discord.Object(table.guild.id))
    await watch.on_guild_join(discord.Object(table.guild.id))
    await watch.sweep(now() + 31 * DAY)
    assert await everything(table) == before


@pytest.mark.parametrize("ours", [True, False])
async def test_a_removal_while_the_bot_was_off_counts_from_its_next_start(table, watch, ours):
    await take_roll_call(table.bot.store, set(), lambda _: ours, now())
    await take_roll_call(table.bot.store, set(), lambda _: ours, now() + 20 * DAY)
    await watch.sweep(now() + 31 * DAY)
    assert (await traces(table, table.guild.id) == []) == ours
