"""Erasing a user at their request, and a server some time after the bot has left it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from bot.refusal import Refusal
from bot.rules.events import Left, Who
from bot.service.action import Action
from bot.service.caller import NOBODY, Caller
from bot.service.documents import Damaged, encode
from bot.service.outcome import Outcome
from bot.service.salvage import Abandon
from bot.service.service import Service
from bot.service.sitting import Sitting
from bot.storage.channels import Line
from bot.storage.store import Store
from bot.storage.writer import Change

log = logging.getLogger(__name__)

GRACE = 30 * 24 * 3600
SOMEONE = "Someone"
_THEIR_WORDS = {"description": "", "reason": "", "title": "", "action": "an action"}


def _anonymous(value: Any, user: int, *, typed_by_them: bool) -> Any:
    """Logged events without the user's id, their characters' names and sheets, or what they typed."""
    if isinstance(value, list):
        return [_anonymous(item, user, typed_by_them=typed_by_them) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("owner") == user:
        return {"id": value["id"], "name": SOMEONE}
    about_them = isinstance(who := value.get("who"), dict) and who.get("owner") == user
    clean = {key: _anonymous(item, user, typed_by_them=typed_by_them) for key, item in value.items()}
    if clean.get("user") == user:
        clean["user"] = NOBODY
    if typed_by_them:
        clean |= {key: blank for key, blank in _THEIR_WORDS.items() if key in clean}
    if about_them:
        blanks = {"sheet": "", "actions": ["an action"] * len(clean.get("actions", ()))}
        clean |= {key: blank for key, blank in blanks.items() if key in clean}
    return clean


def _anonymised(lines: list[Line], user: int) -> list[Line]:
    changed = []
    for line in lines:
        theirs = line.user_id == user
        if theirs or str(user).encode() in line.events:
            try:
                events = encode(_anonymous(msgspec.json.decode(line.events), user, typed_by_them=theirs))
            except ValueError:
                events = b"[]"
            line = line._replace(events=events)
            changed.append(line._replace(user_id=NOBODY, user_name=SOMEONE) if theirs else line)
    return changed


async def _rewrite_log(store: Store, channel: int, user: int) -> list[Change]:
    lines = await asyncio.to_thread(_anonymised, await store.channels.lines(channel), user)
    return [store.channels.rewrite(line) for line in lines]


class _ForgetHere(Action):
    called = "forget"
    user: int

    async def run(self, sitting: Sitting) -> None:
        table, channel = sitting.table, sitting.caller.channel
        rewrites = await _rewrite_log(sitting.store, channel, self.user)
        if not rewrites:
            raise Refusal("They were never here.")
        if encounter := table.encounter:
            for one in encounter.owned_by(self.user):
                encounter.combatants.remove(one)
                one.leave()
                sitting.events.append(Left(Who(one.id, SOMEONE)))
            encounter.rolls = []
        for fight in (encounter, table.ended):
            if fight and self.user in fight.gms:
                # A fight left without a GM would be an open table, with its secrets open too.
                fight.gms = [gm for gm in fight.gms if gm != self.user] or [NOBODY]
        # Earlier states hold them too, so undo starts afresh.
        table.step, table.floor, sitting.is_a_step = None, table.depth, False
        sitting.changes += [*rewrites, sitting.store.channels.drop_snapshots(channel)]


async def forget(service: Service, caller: Caller) -> list[Outcome]:
    """Returns what changed in each channel. If it is cut short, doing it again finishes the job."""
    store, guild, user = service.store, caller.guild, caller.user
    outcomes = []
    for heading in await store.channels.in_guild(guild):
        nobody = replace(caller, channel=heading.channel_id, user=NOBODY, name=SOMEONE)
        with suppress(Refusal):
            try:
                outcomes.append(await service.perform(nobody, _ForgetHere(user)))
            except Damaged:
                if await _rewrite_log(store, heading.channel_id, user):
                    await service.perform(nobody, Abandon())
                    outcomes.append(await service.perform(nobody, _ForgetHere(user)))
    try:
        await store.database.commit(
            store.players.erase(guild, user),
            store.notes.erase(guild, user),
            store.bestiary.disown(guild, user),
        )
    finally:
        store.players.cache.pop((guild, user), None)
    return outcomes


async def take_roll_call(store: Store, present: set[int], is_ours: Callable[[int], bool], now: int) -> None:
    """Catch up with servers joined or left while the bot was not running."""
    departed = await store.guilds.departed()
    for guild in present & departed.keys():
        await store.guilds.come_back(guild)
    for guild in filter(is_ours, await store.guilds.with_data() - present - departed.keys()):
        await store.guilds.depart(guild, now)


async def erase_departed(store: Store, is_ours: Callable[[int], bool], now: int) -> None:
    for guild, left in (await store.guilds.departed()).items():
        if is_ours(guild) and now - left >= GRACE:
            await store.guilds.erase(guild)
            store.channels.cache.clear()
            store.players.cache.clear()
            log.info("Erased server %s, which removed the bot 30 days ago", guild)
