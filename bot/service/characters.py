"""A user's characters."""

from bot.files import Entry
from bot.refusal import Refusal
from bot.rules import limits, roster
from bot.rules.events import Edited
from bot.rules.names import clean_name, fold, match, quoted, suggestion
from bot.rules.registry import GAMES
from bot.rules.sheets import Sheet
from bot.service import seats
from bot.service.action import Action, Stale
from bot.service.casting import namesake
from bot.service.documents import Character, Player
from bot.service.drafts import Draft, drafts_from
from bot.service.sitting import Sitting


class SeatedElsewhere(Exception):
    """The change has to go through another channel's encounter."""

    def __init__(self, channel: int) -> None:
        self.channel = channel


async def own_character(sitting: Sitting, name: str | None) -> Character:
    """By name; or else the active one, for this channel's game if there is one."""
    player = await sitting.player(sitting.caller.user)
    if not player.characters:
        raise Refusal("You have no characters on this server yet. /character create makes one.")
    if name is None:
        return player.active(sitting.table.rules) or player.characters[-1]
    named = {one.name: one for one in player.characters}
    if found := match(name, named):
        return namesake(player, found.name, sitting.table.rules) or found
    raise Refusal(f"You have no character {quoted(name)}. {suggestion(name, named, 'See /character list.')}")


def _rewrite(sitting: Sitting, character: Character, name: str, sheet: Sheet) -> None:
    if character.seat not in (None, sitting.caller.channel):
        raise SeatedElsewhere(character.seat or 0)
    character.plain = False
    if seated := seats.seat_of(sitting.table.encounter, sitting.caller.user, character):
        roster.edit(sitting.play, seated, sheet, name)
        return
    combatant = character.at_rest()
    combatant.name = name
    combatant.refit(sheet)
    character.keep(combatant)
    sitting.events += [Edited(combatant.who, sheet.text()), combatant.status()]


def _add(sitting: Sitting, player: Player, draft: Draft) -> Character:
    game = GAMES[draft.rules]
    return player.add(sitting.caller.user, game, game.create(draft.name, game.read_sheet(draft.sheet)))


class Create(Action):
    called = "character create"
    entry: Entry

    async def run(self, sitting: Sitting) -> None:
        (draft,) = await drafts_from([self.entry], sitting.table.game, most=1, per_game=False)
        player = await sitting.player(sitting.caller.user)
        held = namesake(player, draft.name, draft.rules) or player.named(draft.name)
        if held and held.plain and held.rules == draft.rules:
            # They played before they made a sheet: this is that character, filled in, with all it has earned.
            earned = (await seats.as_it_stands(sitting, sitting.caller.user, held)).sheet
            _rewrite(sitting, held, draft.name, held.game.read_sheet(draft.sheet, earned))
            player.activate(held)
            return
        if held and held.plain and held.seat is None:
            player.characters.remove(held)
        elif held:
            raise Refusal(f"You already have a character called {held.name}. Change it with /character edit.")
        _add(sitting, player, draft)


class Import(Action):
    """New names are added; a name already held takes the file's sheet and keeps its wounds."""

    called = "character import"
    entries: list[Entry]
    drafts: list[Draft] = []

    async def run(self, sitting: Sitting) -> None:
        self.drafts = await drafts_from(
            self.entries, sitting.table.game, most=limits.CHARACTERS, per_game=True
        )
        in_file = {(fold(draft.name), draft.rules) for draft in self.drafts}
        user = sitting.caller.user
        player = await sitting.player(user)
        active = [one for key in GAMES if (one := player.active(key)) and (one.seat or not one.plain)]
        for entry, draft in zip(self.entries, self.drafts, strict=True):
            held = namesake(player, draft.name, draft.rules) or player.named(draft.name)
            # An export may hold one name in both games.
            if held is None or (held.rules != draft.rules and (fold(held.name), held.rules) in in_file):
                _add(sitting, player, draft)
            elif held.rules != draft.rules:
                raise Refusal(
                    f"{entry.where}: your {held.name} is for {held.game.title}. Rename or delete one."
                )
            elif held.seat is None:
                _rewrite(sitting, held, draft.name, held.game.read_sheet(draft.sheet))
            elif (await seats.as_it_stands(sitting, user, held)).sheet.text() != draft.sheet:
                raise Refusal(
                    f"{entry.where}: {held.name} is in a fight. Use /character edit, or import later."
                )
        for character in active:
            player.activate(character)
        sitting.events.clear()


class Edit(Action):
    called = "character edit"
    name: str | None = None
    sheet: str = ""
    rename: str | None = None

    async def run(self, sitting: Sitting) -> None:
        character = await own_character(sitting, self.name)
        self.name = character.name  # so that it means the same one in another channel
        if not (self.sheet.strip() or self.rename):
            raise Refusal(
                "Say what to change: traits in sheet (no pistol removes one), or a new name in rename."
            )
        name = clean_name(self.rename) if self.rename else character.name
        if fold(name) != fold(character.name) and (await sitting.player(sitting.caller.user)).named(name):
            raise Refusal(f"You already have a character called {name}. Pick another name.")
        current = await seats.as_it_stands(sitting, sitting.caller.user, character)
        _rewrite(sitting, character, name, character.game.read_sheet(self.sheet, current.sheet))


class Use(Action):
    called = "character use"
    name: str | None

    async def run(self, sitting: Sitting) -> None:
        character = await own_character(sitting, self.name)
        self.name = character.name
        (await sitting.player(sitting.caller.user)).activate(character)


def require_unseated(character: Character) -> None:
    if character.seat is not None:
        raise Refusal(f"{character.name} is in a fight. Use /encounter leave there first.")


class Delete(Action):
    called = "character delete"
    character: int

    async def run(self, sitting: Sitting) -> None:
        player = await sitting.player(sitting.caller.user)
        character = player.get(self.character)
        if character is None:
            raise Stale("That character has been deleted already.")
        require_unseated(character)
        player.characters.remove(character)
