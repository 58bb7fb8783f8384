"""A user's named rolls on a server."""

from collections.abc import Callable

from bot.dice.parser import check_macro
from bot.dice.words import fold_name
from bot.refusal import Refusal
from bot.rules.names import quoted, suggestion
from bot.service.caller import Caller
from bot.service.documents import Table, read_player
from bot.service.service import TRIES, Service
from bot.service.sitting import Sitting
from bot.storage.channels import Stored
from bot.storage.writer import Conflict

MOST = 100

Macros = dict[str, str]


async def saved(service: Service, caller: Caller) -> Macros:
    if not caller.guild:
        return {}
    stored = await service.store.players.get(caller.guild, caller.user)
    return read_player(stored.state, caller.user).macros


async def save(service: Service, caller: Caller, name: str, dice: str) -> str:
    """Returns the name as it is stored."""

    def change(macros: Macros) -> str:
        key = check_macro(name, dice, macros)
        if key not in macros and len(macros) >= MOST:
            raise Refusal(f"A user can have {MOST} macros here. Make room with /macro delete.")
        macros[key] = dice.strip()
        return key

    return await _edit(service, caller, change)


async def delete(service: Service, caller: Caller, name: str) -> str:
    def change(macros: Macros) -> str:
        key = fold_name(name.strip())
        if macros.pop(key, None) is None:
            way_out = suggestion(name, macros, "/macro list shows yours.")
            raise Refusal(f"You have no macro called {quoted(name)}. {way_out}")
        return key

    return await _edit(service, caller, change)


async def _edit(service: Service, caller: Caller, change: Callable[[Macros], str]) -> str:
    for _ in range(TRIES):
        # At a blank table, so that a macro can neither move the channel's fight on nor be held up by it.
        sitting = Sitting(service.store, service.die, caller, Stored(), Table())
        name = change((await sitting.player(caller.user)).macros)
        try:
            await sitting.commit("macro")
        except Conflict:
            continue
        return name
    raise Refusal("Your macros changed at the same moment. Nothing was saved: try again.")
