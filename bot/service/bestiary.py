"""A server's reusable NPCs, over the ready-made ones."""

from bot.files import Entry
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.names import fold, match, quoted, suggestion
from bot.rules.registry import GAMES
from bot.service.action import Action
from bot.service.authority import require_control
from bot.service.caller import NOBODY
from bot.service.drafts import Draft, blaming, drafts_from
from bot.service.sitting import Sitting
from bot.storage.bestiary import Beast

READY_MADE = [
    Beast(0, key, fold(name), name, sheet, NOBODY)
    for key, game in GAMES.items()
    for name, sheet in game.bestiary.items()
]


async def saved(sitting: Sitting) -> list[Beast]:
    """The caller's own; all of them for the server's GMs. Anyone can start a fight, so that opens none."""
    caller = sitting.caller
    beasts = await sitting.store.bestiary.all(caller.guild)
    return [one for one in beasts if caller.is_server_gm or one.user_id == caller.user]


async def on_offer(sitting: Sitting) -> list[Beast]:
    return list({(one.rules, one.key): one for one in [*READY_MADE, *await saved(sitting)]}.values())


async def sheet_for(sitting: Sitting, name: str) -> str:
    wanted = (sitting.table.rules, fold(name))
    return next((one.sheet for one in await on_offer(sitting) if (one.rules, one.key) == wanted), "")


def from_the_fight(sitting: Sitting, name: str, rules: str | None = None) -> Entry:
    table = sitting.table
    npc = match(name, {one.name: one for one in table.encounter.combatants}) if table.encounter else None
    if npc is None:
        raise Refusal(f"Give a sheet, since there is no {quoted(name)} in a fight here to copy.")
    require_control(sitting, npc)
    if rules not in (None, table.rules):
        raise Refusal(f"{npc.name}'s sheet is for {table.game.title}. Leave rules out, or give a sheet.")
    return Entry(npc.name, npc.sheet.text(), table.rules)


def _require_theirs(sitting: Sitting, beast: Beast) -> None:
    if beast.user_id != sitting.caller.user and not sitting.caller.is_server_gm:
        raise Refusal(f"Another GM saved {beast.name}. Pick another name, or ask someone with a GM role.")


class SaveBeasts(Action):
    called = "bestiary save"
    entries: list[Entry]
    drafts: list[Draft] = []

    async def run(self, sitting: Sitting) -> None:
        caller, bestiary = sitting.caller, sitting.store.bestiary
        self.drafts = await drafts_from(self.entries, sitting.table.game, most=limits.BESTIARY, per_game=True)
        held = {(one.rules, one.key): one for one in await bestiary.all(caller.guild)}
        for entry, draft in zip(self.entries, self.drafts, strict=True):
            key = (draft.rules, fold(draft.name))
            with blaming(entry):
                if key in held:
                    _require_theirs(sitting, held[key])
                elif len(held) >= limits.BESTIARY:
                    raise Refusal(
                        f"A bestiary holds {limits.BESTIARY} entries. Make room with /bestiary delete."
                    )
            held[key] = Beast(caller.guild, *key, draft.name, draft.sheet, caller.user)
            sitting.changes.append(bestiary.save(held[key]))


class DeleteBeast(Action):
    called = "bestiary delete"
    name: str
    rules: str | None = None

    async def run(self, sitting: Sitting) -> None:
        beasts = [one for one in await saved(sitting) if self.rules in (None, one.rules)]
        # Where both games have the name, this channel's goes first.
        by_key = {one.key: one for one in sorted(beasts, key=lambda one: one.rules == sitting.table.rules)}
        named = {one.name: one for one in by_key.values()}
        if fold(self.name) not in by_key and any(one.key == fold(self.name) for one in READY_MADE):
            raise Refusal("Ready-made NPCs cannot be deleted. Save your own under that name to replace one.")
        beast = match(self.name, named)
        if beast is None:
            way_out = suggestion(self.name, named, "/bestiary list shows what you have.")
            raise Refusal(f"You have saved no {quoted(self.name)}. {way_out}")
        self.name = beast.name
        sitting.changes.append(sitting.store.bestiary.delete(beast))
