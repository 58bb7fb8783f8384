"""The commands of a fight that both games have. Each game refuses the options that are not its own."""

from discord import Interaction, app_commands

from bot.cogs import suggest
from bot.cogs.base import Form, form, given
from bot.cogs.choices import Attribute, Stance, Sweep
from bot.service.fighting import Do
from bot.service.turns import Next, RollInitiative, Target
from bot.service.undo import Undo


class Fighting(Form):
    @app_commands.command(description="Attack someone in melee")
    @form(sweep="Pyrates: a Sweeping Blow at all your opponents")
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        actor: str | None = None,
        skill: str | None = None,
        mod: int | None = None,
        stance: Stance | None = None,
        spread: int | None = None,
        attribute: Attribute | None = None,
        weapon: str | None = None,
        sweep: Sweep | None = None,
    ) -> None:
        options = given(skill=skill, mod=mod, stance=stance, spread=spread)
        options |= given(attribute=attribute, weapon=weapon, sweep=sweep)
        await self.desk.act(interaction, Do("attack", actor, target, options))

    @app_commands.command(description="Try something daring, for a bonus on your next attack")
    @form(
        description="What you do",
        bonus="GM only: what it is worth, from 1 to 3",
        setup="Fudge: spend the round setting it up, for +1 more",
    )
    async def stunt(
        self,
        interaction: Interaction,
        description: str,
        actor: str | None = None,
        skill: str | None = None,
        difficulty: str | None = None,
        against: str | None = None,
        mod: int | None = None,
        bonus: int | None = None,
        setup: bool | None = None,
        attribute: Attribute | None = None,
    ) -> None:
        options = given(description=description, skill=skill, difficulty=difficulty, against=against)
        options |= given(mod=mod, bonus=bonus, setup=setup, attribute=attribute)
        await self.desk.act(interaction, Do("stunt", actor, None, options))

    @app_commands.command(description="Roll a skill against a difficulty, or against someone")
    @form(reason="What it is for")
    async def check(
        self,
        interaction: Interaction,
        skill: str | None = None,
        actor: str | None = None,
        difficulty: str | None = None,
        against: str | None = None,
        mod: int | None = None,
        reason: str | None = None,
        attribute: Attribute | None = None,
    ) -> None:
        options = given(skill=skill, difficulty=difficulty, against=against, mod=mod)
        await self.desk.act(
            interaction, Do("check", actor, None, options | given(reason=reason, attribute=attribute))
        )

    @app_commands.command(description="Answer an attack with a skill or modifier of your choice")
    @form({"first": suggest.targets}, first="Pyrates: put your turn off until this one has acted")
    async def defend(
        self,
        interaction: Interaction,
        actor: str | None = None,
        skill: str | None = None,
        mod: int | None = None,
        stance: Stance | None = None,
        attribute: Attribute | None = None,
        first: str | None = None,
    ) -> None:
        options = given(skill=skill, mod=mod, stance=stance, attribute=attribute, first=first)
        await self.desk.act(interaction, Do("defend", actor, None, options))

    @app_commands.command(description="Roll for the order of play; a GM rolls for all who have not")
    @form(reason="What the modifier is for", recheck="GM only: everyone standing rolls again")
    async def initiative(
        self,
        interaction: Interaction,
        actor: str | None = None,
        skill: str | None = None,
        mod: int | None = None,
        reason: str = "",
        recheck: bool = False,
    ) -> None:
        await self.desk.act(interaction, RollInitiative(actor, skill, mod, reason, recheck))

    @app_commands.command(description="Close in on someone without striking yet, or break off")
    @form(target="Whom to engage; leave it out to break off")
    async def target(
        self, interaction: Interaction, target: str | None = None, actor: str | None = None
    ) -> None:
        await self.desk.act(interaction, Target(target, actor))

    @app_commands.command(description="End your turn")
    @form(round="GM only: give open prompts their defaults and begin the next round")
    async def next(self, interaction: Interaction, actor: str | None = None, round: bool = False) -> None:
        await self.desk.act(interaction, Next(actor, round))

    @app_commands.command(description="Take back the last thing that changed the fight")
    async def undo(self, interaction: Interaction) -> None:
        await self.desk.act(interaction, Undo())
