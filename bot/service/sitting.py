"""One command's private copy of the documents, and the single commit that saves it."""

from __future__ import annotations

from typing import Any

from bot.rules import limits, turns
from bot.rules.events import Event
from bot.rules.play import Die, Play
from bot.rules.state import Combatant
from bot.service import seats
from bot.service.action import NoFight
from bot.service.caller import NOBODY, Caller
from bot.service.documents import (
    AnyTable,
    Damaged,
    DamagedPlayer,
    Likeness,
    Player,
    Step,
    Table,
    encode,
    read_player,
    read_table,
    slot_for,
)
from bot.service.outcome import Outcome
from bot.service.waits import next_due, waits_in, wind_clocks
from bot.storage.channels import Heading, Line, Stored
from bot.storage.store import Store
from bot.storage.writer import Change


class Sitting:
    def __init__(self, store: Store, die: Die, caller: Caller, stored: Stored, table: AnyTable) -> None:
        self.store, self.die, self.caller, self.stored, self.table = store, die, caller, stored, table
        self.events: list[Event] = []
        self.changes: list[Change] = []
        self.likenesses: list[Likeness] = []
        self.is_a_step = True
        """False for what `/undo` should not take back, such as an undo."""
        self._play: Play[Any] | None = None
        self._players: dict[int, tuple[Stored, Player]] = {}
        self._house = dict(table.house)
        self._heading = self._heading_now() if stored.version else None
        encounter = table.encounter
        self.encounter_id = encounter.id if encounter else None
        self.seated: list[tuple[Combatant, str]] = [(one, one.name) for one in seats.players_in(encounter)]
        """Players' characters as the command found them, with the names they had."""
        self.known_waits = {wait.key for wait in waits_in(encounter)}
        self.known_prompts = {prompt.id for prompt in encounter.prompts} if encounter else set()

    @classmethod
    async def open(cls, store: Store, die: Die, caller: Caller) -> Sitting:
        stored = await store.channels.present(caller.channel)
        table = read_table(stored.state) if stored.version else await _new_table(store, caller.parent)
        return cls(store, die, caller, stored, table)

    @property
    def play(self) -> Play[Combatant]:
        table = self.table
        if table.encounter is None:
            raise NoFight
        if self._play is None or self._play.encounter is not table.encounter:
            self._play = Play(
                table.game, table.encounter, self.die, table.new_id, table.house, events=self.events
            )
        return self._play

    async def player(self, user: int) -> Player:
        if user not in self._players:
            stored = await self.store.players.get(self.caller.guild, user)
            self._players[user] = stored, read_player(stored.state, user)
        return self._players[user][1]

    def outcome(self, lines: int = 0) -> Outcome:
        first = self.stored.version + 1
        play = self.play if self.table.encounter else None
        versions = range(first, first + lines)
        return Outcome(
            self.caller, self.table, play, self.events, versions, self.known_waits, self.known_prompts
        )

    async def commit(self, command: str) -> Outcome:
        if self.table.encounter:
            turns.settle(self.play)
        await self._reconcile()
        guild, channel = self.caller.guild, self.caller.channel
        table = self._next_version(command)
        players = self._changed_players()
        self.changes += [self.store.players.save(guild, user, stored) for user, stored in players.items()]
        try:
            if self.changes:
                await self.store.database.commit(*self.changes)
        except BaseException:
            # It may or may not have landed, so only the database knows.
            self.store.channels.cache.pop(channel, None)
            for user in players:
                self.store.players.cache.pop((guild, user), None)
            raise
        if table:
            self.store.channels.cache[channel] = table
        for user, stored in players.items():
            self.store.players.cache[guild, user] = stored
        return self.outcome(lines=1 if table else 0)

    async def _reconcile(self) -> None:
        while True:
            try:
                return await seats.reconcile(self)
            except DamagedPlayer as damaged:
                # Their character has no home to go to, which must not keep the others from theirs.
                self.seated = [pair for pair in self.seated if pair[0].owner != damaged.user]

    def _changed_players(self) -> dict[int, Stored]:
        states = ((user, stored, encode(player)) for user, (stored, player) in self._players.items())
        return {
            user: Stored(stored.version + 1, state)
            for user, stored, state in states
            if state != (stored.state or b"{}")
        }

    def _next_version(self, command: str) -> Stored | None:
        table, caller = self.table, self.caller
        rolled = bool(self._play and self._play.rolled)
        encounter_id = table.encounter.id if table.encounter else self.encounter_id
        if encounter_id is None and self.is_a_step:
            if table.house == self._house:
                return None
            self.is_a_step = False
        elif self.is_a_step and not (rolled or self.likenesses) and encode(table) == self.stored.state:
            return None
        version = self.stored.version + 1
        if self.is_a_step:
            house = None if table.house == self._house else self._house
            table.step = Step(version, caller.user, command, rolled, self.likenesses, house)
            table.depth += 1
            table.floor = max(table.floor, table.depth - limits.UNDO)
        if caller.user != NOBODY:
            table.timeouts_in_a_row = 0
        wind_clocks(table, caller.now)
        state = encode(table)
        line = Line(
            caller.channel,
            version,
            encounter_id,
            caller.now,
            caller.user,
            caller.name,
            command,
            encode(self.events),
        )
        self.changes += self.store.channels.advance(line, slot_for(table.depth), state)
        if (heading := self._heading_now()) != self._heading:
            self.changes.append(self.store.channels.describe(heading))
        return Stored(version, state)

    def _heading_now(self) -> Heading:
        encounter = self.table.encounter
        gms = list(encounter.gms) if encounter else []
        return Heading(
            self.caller.channel, self.caller.guild, encounter is not None, gms, next_due(self.table)
        )


async def _new_table(store: Store, parent: int | None) -> AnyTable:
    """T1: a thread starts with its parent's game and house rules."""
    stored = await store.channels.present(parent) if parent else Stored()
    try:
        inherited = read_table(stored.state) if stored.version else Table()
    except Damaged:
        inherited = Table()
    return Table(inherited.rules, inherited.house)
