"""One channel's stored fight is corrupt."""

import json

from discord import Permissions
from sqlalchemy import delete, text, update

from bot.storage.schema import players, snapshots
from bot.storage.writer import Change
from tests.faults.fights import (
    JACK,
    MEG,
    accepted,
    attack,
    commands,
    on_both,
    overdue,
    refused,
    seats,
    start,
    wound,
)
from tests.standin import CHANNEL, payloads, text_of, until

HEALTHY = 200


def edited(change):
    def damage(state):
        table = json.loads(state)
        change(table["encounter"])
        return json.dumps(table).encode()

    return damage


DAMAGE = {
    "not JSON": lambda state: b"\xff\x00" + state,
    "cut short": lambda state: state[: len(state) // 2],
    "a wrong type": edited(lambda fight: fight.update(combatants="many")),
    "a prompt waits for a missing combatant": edited(lambda fight: fight["prompts"][0].update(waiting=[999])),
    "a prompt's defender is missing": edited(lambda fight: fight["combatants"].pop(0)),
    "a combatant twice": edited(lambda fight: fight["combatants"].append(fight["combatants"][0])),
    "the newest state is gone": None,
    "its row of GMs as well": lambda state: b"",
}
BROKEN = dict(zip(range(101, 200), DAMAGE, strict=False))
"""By channel. Each has a player with the channel's number, and is swept before the healthy one."""


async def corrupt(store, channel, damage):
    store.channels.cache.clear()
    version, state = await store.channels.present(channel)
    newest = snapshots.c.channel_id == channel, snapshots.c.version == version
    statement = update(snapshots).values(state=damage(state)) if damage else delete(snapshots)
    await store.database.commit(Change(statement.where(*newest)))


@on_both
async def test_corrupt_fights_harm_no_other_and_their_gm_can_end_them(discord, bot, launch, store):
    for channel in (*BROKEN, HEALTHY):
        await start(discord, channel=channel)
        await accepted(discord.slash("/encounter house", rule="timeout", value="24", channel=channel))
        await accepted(attack(discord, user=channel, channel=channel))
    await bot.stop()
    for channel in (*BROKEN, HEALTHY):
        await overdue(store, channel)
    for channel, kind in BROKEN.items():
        await corrupt(store, channel, DAMAGE[kind])
    no_gms = max(BROKEN)
    await store.database.commit(
        Change(text(f"UPDATE channels SET gms = '\"x\"' WHERE channel_id = {no_gms}"))
    )

    async with launch() as again:
        await again.ready()
        await until(lambda: any("takes" in text_of(one) for one in discord.history(HEALTHY)))
        assert (await commands(store, HEALTHY))[-1] == "timeout"
        await accepted(wound(discord, channel=HEALTHY))
        listing = await accepted(discord.slash("/encounter list"))
        assert f"<#{HEALTHY}>" in listing and listing.text.count("damaged") == len(BROKEN) - 1

        for channel, kind in BROKEN.items():
            assert "/encounter end" in await wound(discord, channel=channel), kind
            assert refused(await discord.slash("/encounter end", channel=channel, user=JACK)), kind
            ending = discord.interaction(2, payloads.command("/encounter end", {}), channel=channel)
            if channel == no_gms:
                ending["member"]["permissions"] = str(Permissions(manage_channels=True).value)
            await accepted(discord.send(ending))
            assert await seats(store, channel) == [None], kind
            await start(discord, channel=channel)
            await accepted(attack(discord, user=channel, channel=channel))
        assert "Traceback" not in again.log


async def test_a_corrupt_player_keeps_nobody_else_in_a_fight(discord, bot, launch, store):
    await start(discord)
    await start(discord, channel=200)
    await accepted(discord.slash("/character create", name="Jack Tar", user=JACK))
    for user in (MEG, JACK):
        await accepted(discord.slash("/initiative", user=user))
    await bot.stop()
    await store.database.commit(Change(update(players).where(players.c.user_id == MEG).values(state=b"{")))
    await corrupt(store, 200, DAMAGE["cut short"])

    async with launch() as again:
        await again.ready()
        for channel in (CHANNEL, 200):
            await accepted(discord.slash("/encounter end", channel=channel))
        assert await seats(store, JACK) == [None]
        assert "Jack Tar" in await discord.slash("/wound", target="Jack Tar", user=JACK)
        assert "/forget" in await discord.slash("/character list", user=MEG)
        erasing = discord.press((await discord.slash("/forget", user=MEG)).message, "Erase", user=MEG)
        await until(lambda: "is erased" in text_of(erasing.original))
        await accepted(discord.slash("/character create", name="Meg", user=MEG))
