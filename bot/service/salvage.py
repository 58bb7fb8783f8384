"""Closing a fight that cannot be ended in the usual way."""

from bot.refusal import Refusal
from bot.rules.events import Ended
from bot.rules.play import Die
from bot.service.action import Action
from bot.service.caller import NOBODY, Caller
from bot.service.documents import AnyTable, Fight, Table
from bot.service.encounters import close
from bot.service.seats import all_characters
from bot.service.sitting import Sitting
from bot.storage.channels import Heading
from bot.storage.store import Store

# More ids than any one command uses, so that a fresh table never repeats an old one.
IDS_A_VERSION = 1000


class Abandon(Action):
    """The channel is gone, so its characters go free."""

    called = "channel deleted"

    async def run(self, sitting: Sitting) -> None:
        close(sitting.table, sitting.play)


async def clear_damaged(store: Store, die: Die, caller: Caller) -> Sitting:
    """A sitting that replaces an unreadable table. Characters go home as they came."""
    heading = await store.channels.heading(caller.channel)
    gms = heading.gms if heading else []
    if gms and caller.user not in (*gms, NOBODY) and not caller.manages_channels:
        raise Refusal("Only this fight's GM, or someone with Manage Channels, can end it. Ask them.")
    stored = await store.channels.present(caller.channel)
    table: AnyTable = Table(next_id=(stored.version + 1) * IDS_A_VERSION)
    last = await store.channels.lines(caller.channel, versions=range(stored.version, stored.version + 1))
    if last and last[0].encounter_id:
        table.ended = Fight(last[0].encounter_id, gms)
    sitting = Sitting(store, die, caller, stored, table)
    sitting.is_a_step = False
    sitting.events.append(Ended("", 0, [], []))
    sitting.changes += [
        store.channels.drop_snapshots(caller.channel),
        store.channels.describe(Heading(caller.channel, caller.guild, False, [], None)),
    ]
    for _, character in await all_characters(sitting):
        if character.seat == caller.channel:
            character.seat = None
    return sitting
