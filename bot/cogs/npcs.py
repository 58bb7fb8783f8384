"""`/npc`: the GM's combatants."""

from discord import Interaction, app_commands

from bot.cogs import suggest
from bot.cogs.base import Form, form
from bot.service import npcs

NPC = {"name": suggest.npcs}


class Npcs(Form):
    npc = app_commands.Group(name="npc", description="GM: the foes and bystanders in this fight")

    @npc.command(description="GM: add an NPC, or several")
    @form(
        {"name": suggest.beasts},
        name="Any name; one from the bestiary brings its sheet",
        count="Fudge: a group of this many. Pyrates: this many, numbered",
        hidden="Keep its sheet and boxes from the players",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        sheet: str = "",
        count: int | None = None,
        hidden: bool = False,
    ) -> None:
        await self.desk.act(interaction, npcs.AddNpc(name, sheet, count, hidden), private=hidden)

    @npc.command(description="GM: change some of an NPC's traits")
    @form(NPC, name="Which NPC", sheet="The traits to change; no pistol removes one")
    async def edit(self, interaction: Interaction, name: str, sheet: str) -> None:
        await self.desk.act(interaction, npcs.EditNpc(name, sheet), private=True)

    @npc.command(description="GM: take anyone out of the fight")
    @form({"name": suggest.everyone}, name="Whom")
    async def remove(self, interaction: Interaction, name: str) -> None:
        await self.desk.act(interaction, npcs.Remove(name))

    @npc.command(description="GM: show a hidden NPC's sheet and boxes to everyone")
    @form(NPC, name="Which NPC")
    async def reveal(self, interaction: Interaction, name: str) -> None:
        await self.desk.act(interaction, npcs.Reveal(name))

    @npc.command(description="GM: let an NPC make its own choices and take its own turns")
    @form(NPC, name="Which NPC; Marine means all the numbered Marines", on="False takes it back")
    async def auto(self, interaction: Interaction, name: str, on: bool = True) -> None:
        await self.desk.act(interaction, npcs.Automate(name, on))
