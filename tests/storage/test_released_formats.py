"""A database from each release opens whole. The fixtures are never made again: a new format adds one.

Each holds a fight of each game with every kind of prompt open, and beside it what they exported at the time.
"""

import gzip
import json
from pathlib import Path

import pytest

from bot.cards.chronicle import chronicle
from bot.refusal import Refusal
from bot.rules.export import export
from bot.service.caller import Caller
from bot.service.documents import read_events
from bot.service.service import Service
from bot.service.turns import Next
from bot.service.undo import Undo
from bot.storage.migrate import revisions
from bot.storage.store import Store

FIXTURES = Path(__file__).parents[1] / "fixtures" / "databases"


def holds(now, then):
    """Whether everything that was exported then still is. More may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def no_solver(_):
    raise Refusal("Not now.")


@pytest.mark.parametrize("revision", revisions())
async def test_fights_logs_undo_and_characters_are_all_there(tmp_path, revision):
    known = json.loads((FIXTURES / f"{revision}.json").read_text())
    (tmp_path / "old.db").write_bytes(gzip.decompress((FIXTURES / f"{revision}.db.gz").read_bytes()))
    store = Store(f"sqlite+aiosqlite:///{tmp_path}/old.db")
    await store.database.open()
    service = Service(store, lambda sides: 2, no_solver)
    try:
        for channel, exported in known["exports"].items():
            gm = Caller(known["guild"], int(channel), known["gm"], "gm", 0)
            sitting = await service.look(gm)
            assert holds(export(sitting.play), exported)
            meg = await sitting.player(known["meg"])
            assert meg.macros == {"lunge": "4dF+2"} and meg.characters[0].at_rest().name == "Meg"

            lines = await store.channels.lines(gm.channel)
            assert all(read_events(line.events) for line in lines)
            assert b"## Round 2" in chronicle(lines, for_gm=True)

            outcome = await service.perform(gm, Next(round=True))
            assert not outcome.play.encounter.prompts
            for _ in range(outcome.table.depth):
                outcome = await service.perform(gm, Undo())
            assert outcome.play is None
        assert [one.sheet for one in await store.bestiary.all(known["guild"])] == ["Club Good, boxes 5"]
    finally:
        await store.database.close()
