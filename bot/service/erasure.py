"""Erasing a user at their request, and a server some time after the bot has left it."""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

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

log = logging.getLogger(__name__)

GRACE = 30 * 24 * 3600
SOMEONE = "Someone"
_WORDS = {"description": "", "reason": "", "title": "", "action": "an action"}
_FROM_A_SHEET = {"sheet": "", "skill": "a skill", "weapon": "a weapon"}
# A fight keeps these, so they come up again in other people's lines.
_REPEATED = ("title", "reason")


def _owner_of(fields: dict[str, Any]) -> int | None:
    """Whose deed an event or a roll is; None for an NPC's, or nobody's."""
    for key in ("by", "who", "roll", "attack"):
        if isinstance(part := fields.get(key), dict):
            owner: int | None = part.get("who", part).get("owner")
            return owner
    return None


class _Redactor:
    """Takes a user out of one channel's log: their id, their characters' names and traits, their words."""

    def __init__(self, user: int) -> None:
        self.user = user
        self.repeated: set[tuple[str, str]] = set()
        self._mention = re.compile(rf"<@!?{user}>")

    def changed(self, lines: list[Line]) -> list[Line]:
        """The lines that have to be written again. They must come oldest first."""
        return [clean for line in lines if (clean := self._line(line)) != line]

    def _line(self, line: Line) -> Line:
        theirs = line.user_id == self.user
        names_them = theirs or str(self.user).encode() in line.events
        if not (names_them or self.repeated):
            return line
        try:
            events = msgspec.json.decode(line.events)
        except ValueError:
            line = line._replace(events=b"[]") if names_them else line
        else:
            if (clean := self.value(events, typed=theirs)) != events:
                line = line._replace(events=encode(clean))
        return line._replace(user_id=NOBODY, user_name=SOMEONE) if theirs else line

    def value(self, value: Any, *, typed: bool = False) -> Any:
        """`typed` says that the user gave the command which logged it."""
        if isinstance(value, str):
            return self._mention.sub(SOMEONE, value)
        if isinstance(value, list):
            return [self.value(item, typed=typed) for item in value]
        if not isinstance(value, dict):
            return value
        if value.get("owner") == self.user:
            return {"id": value["id"], "name": SOMEONE}
        clean = {key: self.value(item, typed=typed) for key, item in value.items()}
        return clean | {key: blank for key, blank in self._blanks(value, typed=typed).items() if key in clean}

    def _blanks(self, fields: dict[str, Any], *, typed: bool) -> dict[str, Any]:
        owner = _owner_of(fields)
        if typed:
            self.repeated |= {(key, fields[key]) for key in _REPEATED if fields.get(key)}
        blanks: dict[str, Any] = {key: "" for key in _REPEATED if (key, fields.get(key)) in self.repeated}
        if fields.get("user") == self.user:
            blanks["user"] = NOBODY
        # Answering another player's attack logs that player's plan, which stays.
        if owner == self.user or (typed and (owner is None or "description" in fields)):
            blanks |= _WORDS | {"actions": [_WORDS["action"]] * len(fields.get("actions", ()))}
        if owner == self.user:
            blanks |= _FROM_A_SHEET | {"terms": [["modifier", term[1]] for term in fields.get("terms", ())]}
        return blanks

    def words(self, key: str, text: str) -> str:
        return "" if (key, text) in self.repeated else self._mention.sub(SOMEONE, text)


class _NeverHere(Exception):
    """Not a Refusal: any real one means that the erasure is unfinished, and must reach the user."""


async def _redacted(store: Store, channel: int, redactor: _Redactor) -> list[Line]:
    lines = await asyncio.to_thread(redactor.changed, await store.channels.lines(channel))
    if not lines:
        raise _NeverHere
    return lines


class _ForgetHere(Action):
    called = "forget"
    user: int

    async def run(self, sitting: Sitting) -> None:
        table, channels, redactor = sitting.table, sitting.store.channels, _Redactor(self.user)
        lines = await _redacted(sitting.store, sitting.caller.channel, redactor)
        if encounter := table.encounter:
            for one in encounter.owned_by(self.user):
                encounter.combatants.remove(one)
                one.leave()
                sitting.events.append(Left(Who(one.id, SOMEONE)))
            for one in encounter.combatants:
                if one.initiative:
                    one.initiative.reason = redactor.words("reason", one.initiative.reason)
            encounter.title, encounter.rolls = redactor.words("title", encounter.title), []
        for fight in (encounter, table.ended):
            if fight and self.user in fight.gms:
                # A fight left without a GM would be an open table, with its secrets open too.
                fight.gms = [gm for gm in fight.gms if gm != self.user] or [NOBODY]
        # Earlier states hold them too, so undo starts afresh.
        table.step, table.floor, sitting.is_a_step = None, table.depth, False
        sitting.changes += [*map(channels.rewrite, lines), channels.drop_snapshots(sitting.caller.channel)]


async def _forget_in(service: Service, nobody: Caller, user: int) -> Outcome:
    try:
        return await service.perform(nobody, _ForgetHere(user))
    except Damaged:
        # What cannot be read cannot be edited, so it is cleared, but only if they were ever here.
        await _redacted(service.store, nobody.channel, _Redactor(user))
        await service.perform(nobody, Abandon())
        return await service.perform(nobody, _ForgetHere(user))


async def forget(service: Service, caller: Caller) -> list[Outcome]:
    """Returns what changed in each channel. If it is cut short, doing it again finishes the job."""
    store, guild, user = service.store, caller.guild, caller.user
    outcomes = []
    for heading in await store.channels.in_guild(guild):
        nobody = replace(caller, channel=heading.channel_id, user=NOBODY, name=SOMEONE)
        with suppress(_NeverHere):
            outcomes.append(await _forget_in(service, nobody, user))
    beasts = [one for one in await store.bestiary.all(guild) if one.user_id == user]
    try:
        await store.database.commit(
            store.players.erase(guild, user),
            store.notes.erase(guild, user),
            *map(store.bestiary.delete, beasts),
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
