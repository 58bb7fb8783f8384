"""Rolls outside the rules: making them, keeping them for their buttons, and who may see a secret one."""

from typing import Literal

import msgspec
from msgspec import Struct

from bot.dice.macros import macros_used
from bot.dice.parser import parse
from bot.dice.render import render
from bot.dice.roller import roll_all
from bot.refusal import Refusal
from bot.service import macros
from bot.service.action import Stale
from bot.service.caller import Caller
from bot.service.documents import encode
from bot.service.service import Service
from bot.storage.notes import Note
from bot.storage.writer import Conflict

DAYS = 30
_BUDGET = 1900  # fits an embed even if every character counts as two
_GONE = f"That roll has been revealed already, or is over {DAYS} days old. Make a new one with /roll."

Secret = Literal["me", "gm"]


class Request(Struct, omit_defaults=True):
    dice: str
    macros: dict[str, str] = {}
    """Those it uses, as they were, so that Roll again is the same roll for whoever presses."""
    secret: Secret | None = None


class Rolled(Struct, omit_defaults=True):
    request: Request
    roller: str
    result: str
    fight: int | None = None
    """The fight whose GMs may open it. Without one, the server's GMs may."""


async def read(service: Service, caller: Caller, dice: str, secret: Secret | None) -> Request:
    if secret == "gm" and not caller.guild:
        raise Refusal("There is no GM outside a server. Use secret:me, or leave secret out.")
    return Request(dice, macros_used(dice, await macros.saved(service, caller)), secret)


async def roll(service: Service, caller: Caller, request: Request) -> Rolled:
    encounter = (await service.look(caller)).table.encounter if request.secret == "gm" else None
    results = roll_all(parse(request.dice, request.macros), service.die)
    fight = encounter.id if encounter and encounter.gms else None
    return Rolled(request, caller.name, render(results, _BUDGET), fight)


async def keep(service: Service, caller: Caller, note: int, rolled: Rolled) -> None:
    expires = caller.now + DAYS * 24 * 3600
    await service.store.notes.keep(Note(note, caller.guild, caller.user, expires, encode(rolled)))


async def recall(service: Service, caller: Caller, note_id: int) -> Rolled:
    """A kept roll, for someone who may see it."""
    note = await service.store.notes.get(note_id)
    if note is None or note.expires <= caller.now:
        raise Stale(_GONE)
    rolled = msgspec.json.decode(note.state, type=Rolled)
    secret = rolled.request.secret
    if secret is None or note.user_id == caller.user:
        return rolled
    if secret == "gm" and await _is_its_gm(service, caller, rolled):
        return rolled
    raise Refusal("That roll is a secret between its roller and the GM. Ask one of them to reveal it.")


async def _is_its_gm(service: Service, caller: Caller, rolled: Rolled) -> bool:
    # Anyone can start a fight, so being the GM of a later one opens nothing.
    if rolled.fight is None:
        return caller.is_server_gm
    fight = (await service.look(caller)).table.latest
    return fight is not None and fight.id == rolled.fight and caller.user in fight.gms


async def reveal(service: Service, caller: Caller, note: int) -> Rolled:
    rolled = await recall(service, caller, note)
    try:
        await service.store.database.commit(service.store.notes.use_up(note))
    except Conflict:
        raise Stale(_GONE) from None
    return rolled
