"""`/character` and `/forget`: what is a user's own."""

import zlib

from discord import Attachment, Interaction, app_commands

from bot.cards import lists
from bot.cards.card import Button, Card, Style, button_id
from bot.chat.desk import Desk
from bot.chat.visit import Visit
from bot.cogs import suggest, transfer
from bot.cogs.base import Form, form
from bot.cogs.choices import Rules
from bot.files import Entry, Format
from bot.markup import escape
from bot.service import characters, erasure
from bot.service.action import Action, Stale
from bot.service.documents import Character
from bot.service.seats import as_it_stands

OWN = {"name": suggest.characters}
WHICH = "Which character; by default your active one"
KEEP = Button("keep", "Keep")


class Characters(Form):
    character = app_commands.Group(name="character", description="Your characters on this server")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.presses |= {"delete": _delete, "forget": _forget, "keep": _keep}

    @character.command(description="Make a character, who becomes your active one for its game")
    @form(name="Their name", rules="Which game; by default the one the sheet is written for")
    async def create(
        self, interaction: Interaction, name: str, sheet: str = "", rules: Rules | None = None
    ) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            await _change(visit, characters.Create(Entry(name, sheet, rules)), name, "is ready")

    @character.command(description="Change some of a character's traits, or their name")
    @form(OWN, name=WHICH, sheet="The traits to change; no pistol removes one", rename="A new name")
    async def edit(
        self, interaction: Interaction, name: str | None = None, sheet: str = "", rename: str | None = None
    ) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            name = (await characters.own_character(await visit.look(), name)).name
            await _change(visit, characters.Edit(name, sheet, rename), rename or name, "has changed")

    @character.command(description="Choose which character you play")
    @form(OWN, name="Which character")
    async def use(self, interaction: Interaction, name: str) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            await _change(visit, characters.Use(name), name, "is now your active character")

    @character.command(description="Show a character's sheet and wounds")
    @form(OWN, name=WHICH, public="Show it to the channel")
    async def show(self, interaction: Interaction, name: str | None = None, public: bool = False) -> None:
        async with self.desk.visit(interaction, private=not public) as visit:
            card = await _sheet(visit, name)
            card.private = not public
            await visit.send(card)

    @character.command(name="list", description="List your characters")
    async def list_characters(self, interaction: Interaction) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            await visit.send(*lists.characters(await (await visit.look()).player(visit.caller.user)))

    @character.command(description="Delete a character, after asking")
    @form(OWN, name=WHICH)
    async def delete(self, interaction: Interaction, name: str | None = None) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            character = await characters.own_character(await visit.look(), name)
            characters.require_unseated(character)
            delete = Button(button_id("delete", character.id, _mark(character)), "Delete", Style.DANGER)
            question = f"Delete **{escape(character.name)}** for good? This cannot be undone."
            await visit.send(Card(question, [[delete, KEEP]], private=True))

    @character.command(name="import", description="Add or update characters from a file")
    @form(file=transfer.FILE)
    async def import_characters(self, interaction: Interaction, file: Attachment) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            action = characters.Import(await transfer.entries_in(file))
            await visit.perform(action)
            await visit.send(*lists.saved(action.drafts, "`/character use` picks the one you play."))

    @character.command(description="Your characters' sheets as a file")
    @form(OWN, name="Just this one; by default all", format=transfer.FORMAT)
    async def export(
        self, interaction: Interaction, name: str | None = None, format: Format = "json"
    ) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            sitting, user = await visit.look(), visit.caller.user
            named = await characters.own_character(sitting, name)
            entries = [
                Entry(one.name, (await as_it_stands(sitting, user, one)).sheet.text(), one.rules)
                for one in ([named] if name else (await sitting.player(user)).characters)
            ]
            await visit.send(transfer.file_card("characters", entries, format))

    @app_commands.command(description="Erase everything the bot holds about you on this server, after asking")
    async def forget(self, interaction: Interaction) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            question = (
                "**Erase all your data on this server?**\n"
                "Your characters, macros and bestiary entries go, you leave every fight, and the logs no "
                "longer name you. Messages already posted stay, and so do NPCs that you put in a fight. "
                "Nothing in those fights can be undone past this point, and neither can this.\n"
                "`/character export` and `/bestiary export` save your sheets first."
            )
            await visit.send(Card(question, [[Button("forget", "Erase", Style.DANGER), KEEP]], private=True))


async def _sheet(visit: Visit, name: str | None, news: str = "") -> Card:
    sitting = await visit.look()
    character = await characters.own_character(sitting, name)
    return lists.sheet(character, await as_it_stands(sitting, visit.caller.user, character), news)


async def _change(visit: Visit, action: Action, name: str, news: str) -> None:
    """A change to a character in a fight is that fight's news. Any other is private."""
    outcome = await visit.perform(action)
    if outcome.versions:
        await visit.tell(outcome)
    else:
        await visit.send(await _sheet(visit, name, news))


def _mark(character: Character) -> int:
    """Ids start again after /forget, so a Delete button also remembers the name that it asked about."""
    return zlib.crc32(character.name.encode())


async def _delete(visit: Visit, character: str, mark: str) -> None:
    held = (await (await visit.look()).player(visit.caller.user)).get(int(character))
    if held and _mark(held) != int(mark):
        raise Stale("That character has been renamed or erased since. Use /character delete again.")
    await visit.perform(characters.Delete(int(character)))
    await visit.responder.replace(Card("Deleted."))


async def _keep(visit: Visit) -> None:
    await visit.responder.replace(Card("Nothing was changed."))


async def _forget(visit: Visit) -> None:
    outcomes = await erasure.forget(visit.desk.service, visit.caller)
    try:
        await visit.responder.replace(Card("Your data on this server is erased."))
    finally:
        for outcome in outcomes:
            await visit.desk.announce(outcome)
