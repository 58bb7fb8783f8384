"""`/bestiary`: reusable NPCs. Everything here is private, since any of them may be played hidden."""

from discord import Attachment, Interaction, app_commands

from bot.cards import lists
from bot.cards.card import Card
from bot.cogs import suggest, transfer
from bot.cogs.base import Form, form
from bot.cogs.choices import Rules
from bot.files import Entry, Format
from bot.markup import escape
from bot.service import bestiary

HOW = "`/npc add` with that name brings its sheet."


class Bestiary(Form):
    bestiary = app_commands.Group(name="bestiary", description="GM: NPCs to use again and again")

    @bestiary.command(description="GM: keep an NPC's sheet for later")
    @form(
        {"name": suggest.npcs},
        name="Its name",
        sheet="Its traits; leave them out to save the NPC of that name from this fight",
        rules="Which game; by default the one the sheet is written for",
    )
    async def save(
        self, interaction: Interaction, name: str, sheet: str | None = None, rules: Rules | None = None
    ) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            entry = (
                bestiary.from_the_fight(await visit.look(), name, rules)
                if sheet is None
                else Entry(name, sheet, rules)
            )
            action = bestiary.SaveBeasts([entry])
            await visit.perform(action)
            await visit.send(*lists.saved(action.drafts, HOW))

    @bestiary.command(name="list", description="GM: your saved NPCs, and the ready-made ones")
    async def list_beasts(self, interaction: Interaction) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            await visit.send(*lists.beasts(await bestiary.on_offer(await visit.look())))

    @bestiary.command(description="GM: delete a saved NPC")
    @form({"name": suggest.saved_beasts}, name="Which one", rules="Which game's, if both have that name")
    async def delete(self, interaction: Interaction, name: str, rules: Rules | None = None) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            action = bestiary.DeleteBeast(name, rules)
            await visit.perform(action)
            await visit.send(Card(f"**{escape(action.name)}** is out of the bestiary.", private=True))

    @bestiary.command(name="import", description="GM: add or update NPCs from a file")
    @form(file=transfer.FILE)
    async def import_beasts(self, interaction: Interaction, file: Attachment) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            action = bestiary.SaveBeasts(await transfer.entries_in(file))
            await visit.perform(action)
            await visit.send(*lists.saved(action.drafts, HOW))

    @bestiary.command(description="GM: your saved NPCs as a file; the ready-made ones if you have none")
    @form(format=transfer.FORMAT)
    async def export(self, interaction: Interaction, format: Format = "json") -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            beasts = await bestiary.saved(await visit.look()) or bestiary.READY_MADE
            entries = [Entry(one.name, one.sheet, one.rules) for one in beasts]
            await visit.send(transfer.file_card("bestiary", entries, format))
