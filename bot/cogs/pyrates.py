"""The commands that only Pyrates has."""

from discord import Interaction, app_commands

from bot.cogs.base import Form, form, given
from bot.cogs.choices import Cover, Powder, Range, Visibility
from bot.service.fighting import Do


class Pyrates(Form):
    @app_commands.command(description="Pyrates: announce this turn's actions, each at -1 more than the last")
    @form(actions="Between commas: run, jump, fight")
    async def plan(self, interaction: Interaction, actions: str, actor: str | None = None) -> None:
        await self.desk.act(interaction, Do("plan", actor, None, {"actions": actions}))

    @app_commands.command(description="Pyrates: fire a gun")
    @form(
        weapon="Which gun; by default the first that is loaded",
        range="Short by default",
        cover="What the target is behind",
        visibility="By default it follows the scene's light",
        under_fire="Whether you are being shot at",
        unaware="The target has not seen you, and gets no defence",
        powder="Damp or wet powder may misfire",
        difficulty="In place of the usual 15",
    )
    async def shoot(
        self,
        interaction: Interaction,
        target: str,
        actor: str | None = None,
        weapon: str | None = None,
        range: Range | None = None,
        cover: Cover | None = None,
        visibility: Visibility | None = None,
        under_fire: bool | None = None,
        unaware: bool | None = None,
        powder: Powder | None = None,
        difficulty: int | None = None,
        mod: int | None = None,
    ) -> None:
        options = given(weapon=weapon, range=range, cover=cover, visibility=visibility, under_fire=under_fire)
        options |= given(unaware=unaware, powder=powder, difficulty=difficulty, mod=mod)
        await self.desk.act(interaction, Do("shoot", actor, target, options))

    @app_commands.command(description="Pyrates: spend the turn loading a gun")
    @form(weapon="Which gun; by default the first that is empty")
    async def reload(
        self, interaction: Interaction, actor: str | None = None, weapon: str | None = None
    ) -> None:
        await self.desk.act(interaction, Do("reload", actor, None, given(weapon=weapon)))
