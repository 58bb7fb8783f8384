"""kill -9 at random moments under load: python -m tests.faults.kills [--kills 100] [--database-url URL]

Each lane is a player, a GM and two channels, giving one command at a time and predicting what it does.
After a kill the database must hold exactly what the lane was last told, or that plus the whole of the one
command still unanswered: fights, log lengths, and the character's name, wounds and seat.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

from bot.settings import with_driver
from bot.storage.store import Store
from tests.faults.fights import GM, characters, on_disk, refused
from tests.standin import StandIn, until

LANES = 20


@dataclass
class Facts:
    fights: dict
    """For each channel, None or the (name, serious wounds) of each combatant."""
    lines: dict
    name: str | None = None
    seat: int | None = None
    wounds_at_rest: int = 0


@dataclass
class Lane:
    user: int
    channels: tuple
    chance: random.Random
    tally: Counter
    pending: tuple | None = None
    facts: Facts = field(init=False)

    def __post_init__(self):
        self.facts = Facts(dict.fromkeys(self.channels), dict.fromkeys(self.channels, 0))

    def plan(self):
        """A command that must be accepted, and the facts after it."""
        after, chance = deepcopy(self.facts), self.chance
        channel = after.seat or chance.choice(self.channels)
        fight, name = after.fights[channel], f"Meg {chance.getrandbits(48)}"
        mine, gms = {"channel": channel, "user": self.user}, {"channel": channel, "user": GM}
        if after.name is None:
            after.name = name
            return "/character create", mine | {"name": name, "sheet": "Fencing Good, boxes 9"}, after
        kind = chance.choice(["set", "set", "rename", "leave", "end"] if fight else ["join"] * 3 + ["rename"])
        if kind == "rename" and not fight:
            after.name = name
            return "/character edit", mine | {"rename": name}, after
        after.lines[channel] += 1
        if fight is None:
            after.fights[channel] = []
            return "/encounter start", gms, after
        if kind == "join":
            after.fights[channel], after.seat = [(after.name, after.wounds_at_rest)], channel
            return "/initiative", mine, after
        wounds = fight[0][1]
        if kind == "set":
            fight[0] = after.name, (wounds + chance.randint(1, 4)) % 5
            return "/set", gms | {"target": after.name, "doubles": fight[0][1]}, after
        if kind == "rename":
            after.name, fight[0] = name, (name, wounds)
            return "/character edit", mine | {"rename": name}, after
        after.seat, after.wounds_at_rest = None, wounds
        after.fights[channel] = [] if kind == "leave" else None
        return f"/encounter {kind}", mine if kind == "leave" else gms, after

    async def play(self, discord):
        while True:
            command, options, after = self.plan()
            self.pending = discord.slash(command, **options), after
            await self.pending[0]
            self._answered()

    def _answered(self):
        (reply, self.facts), self.pending = self.pending, None
        assert not refused(reply), (reply.payload["data"], reply)
        self.tally["answered"] += 1

    async def check(self, store):
        if self.pending and self.pending[0].messages:
            self._answered()
        found = await self._read(store)
        if self.pending and found == self.pending[1]:
            self.facts = found
            self.tally["unanswered, applied whole"] += 1
        elif self.pending:
            self.tally["unanswered, not applied"] += 1
        self.pending = None
        assert found == self.facts, f"lost or half applied:\nstored   {found}\nexpected {self.facts}"

    async def _read(self, store):
        facts = Facts({}, {})
        for channel in self.channels:
            facts.lines[channel] = len(await store.channels.lines(channel))
            heading = await store.channels.heading(channel)
            encounter = (await on_disk(store, channel)).encounter if facts.lines[channel] else None
            assert bool(heading and heading.fighting) == bool(encounter)
            facts.fights[channel] = encounter and [(one.name, _wounds(one)) for one in encounter.combatants]
        for character in await characters(store, self.user):
            facts.name, facts.seat = character.name, character.seat
            facts.wounds_at_rest = _wounds(character.at_rest())
        return facts


def _wounds(combatant):
    return combatant.facts()["doubles"]


async def run(kills, folder, url, seed):
    chance, tally, store = random.Random(seed), Counter(), Store(url)
    lanes = [
        Lane(1000 + n, (2000 + n, 3000 + n), random.Random(chance.random()), tally) for n in range(LANES)
    ]
    try:
        async with StandIn(record=False) as discord:
            while True:
                async with discord.launch(
                    "run", cwd=folder, env={"DATABASE_URL": url, "FLOOD_LIMIT": "0"}
                ) as bot:
                    # Checked only now, so that recovering from the kill is the bot's own work.
                    await bot.ready()
                    for lane in lanes:
                        await lane.check(store)
                    await store.database.engine.dispose()
                    if tally["kills"] == kills:
                        return tally
                    await _kill_under_load(discord, bot, lanes, tally, chance.random())
    finally:
        await store.database.close()


async def _kill_under_load(discord, bot, lanes, tally, seconds):
    warm = tally["answered"] + LANES
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(lane.play(discord)) for lane in lanes]
        await until(lambda: tally["answered"] >= warm)
        await asyncio.sleep(seconds)
        await bot.kill()
        for task in playing:
            task.cancel()
    tally["kills"] += 1
    assert "Traceback" not in bot.log


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database-url", help="an empty database; by default a temporary SQLite file")
    options, began = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        url = with_driver(options.database_url or f"sqlite:///{folder}/kills.db")
        tally = asyncio.run(run(options.kills, folder, url, options.seed))
    for what, count in sorted(tally.items()):
        print(f"{count:>8,} {what}")
    print(f"None lost and none half applied, in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
