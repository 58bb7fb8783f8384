"""The commands that only Fudge has."""

from discord import Interaction, app_commands

from bot.cogs import suggest
from bot.cogs.base import Form, form, given
from bot.cogs.choices import Stance
from bot.service.fighting import Do


class Fudge(Form):
    favor = app_commands.Group(name="favor", description="Fudge: Favors, for heroic moves")

    @app_commands.command(description="Fudge: take a stance for this round, or answer an attack with one")
    @form()
    async def stance(
        self, interaction: Interaction, stance: Stance, spread: int | None = None, actor: str | None = None
    ) -> None:
        await self.desk.act(interaction, Do("stance", actor, None, given(stance=stance, spread=spread)))

    @favor.command(description="Fudge: spend a Favor; one who is down gets a heroic move")
    @form()
    async def spend(self, interaction: Interaction, actor: str | None = None) -> None:
        await self.desk.act(interaction, Do("favor spend", actor))

    @favor.command(description="Fudge, GM: give Favors")
    @form({"target": suggest.everyone}, amount="How many; one by default")
    async def grant(self, interaction: Interaction, target: str, amount: int = 1) -> None:
        await self.desk.act(interaction, Do("favor grant", None, target, {"amount": amount}))
