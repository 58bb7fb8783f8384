"""Wounds, healing, conditions and the GM's last word."""

from typing import Literal

from discord import Interaction, app_commands

from bot.cards.card import Card
from bot.cards.passage import View
from bot.cards.story import status_line
from bot.cogs import suggest
from bot.cogs.base import Form, form, given
from bot.cogs.choices import WoundLevel
from bot.service.authority import is_gm
from bot.service.encounters import SetCondition
from bot.service.fighting import Do, Heal
from bot.service.subjects import subject_for

ANYONE = {"target": suggest.everyone}


class Wounds(Form):
    @app_commands.command(description="Deal damage by hand, or look at someone's wound boxes")
    @form(ANYONE, amount="Damage; leave it out to see the boxes", level="Pyrates: a wound of this level")
    async def wound(
        self,
        interaction: Interaction,
        target: str | None = None,
        amount: int | None = None,
        level: WoundLevel | None = None,
    ) -> None:
        if options := given(amount=amount, level=level):
            await self.desk.act(interaction, Do("wound", None, target, options))
            return
        async with self.desk.visit(interaction) as visit:
            sitting = await visit.look()
            combatant = (await subject_for(sitting, target, None)).combatant
            secret = combatant.hidden and is_gm(sitting)
            await visit.send(Card(status_line(combatant.status(), View(everything=secret)), private=secret))

    @app_commands.command(description="Heal wounds")
    @form(
        {"target": suggest.patients},
        target="A name, a mention, or everyone",
        what="Minor wounds, one serious wound (the default), or all",
    )
    async def heal(
        self,
        interaction: Interaction,
        target: str | None = None,
        what: Literal["minor", "serious", "all"] = "serious",
    ) -> None:
        await self.desk.act(interaction, Heal(target, what))

    @app_commands.command(description="GM: put a named modifier on someone's rolls")
    @form(
        ANYONE | {"name": suggest.conditions},
        name="What it is; disarmed also takes their weapons",
        mod="Added to all their rolls but initiative",
        rounds="How long it lasts; 0 removes it; by default the whole scene",
    )
    async def condition(
        self, interaction: Interaction, target: str, name: str, mod: int = 0, rounds: int | None = None
    ) -> None:
        await self.desk.act(interaction, SetCondition(target, name, mod, rounds))

    @app_commands.command(description="GM: change any number or flag on someone")
    @form(
        ANYONE,
        initiative="Their initiative total",
        acted="False gives them a fresh turn",
        down="Whether they are down",
        bonus="Replaces their whole bonus",
        checks="Fudge: checked boxes",
        doubles="Fudge: double-checked boxes",
        favors="Fudge: Favors held",
        loaded="Pyrates: how many guns are loaded",
        wounds="Pyrates: five counts from Scratch to K.O., such as 2,1,0,0,0",
    )
    async def set(
        self,
        interaction: Interaction,
        target: str,
        initiative: int | None = None,
        acted: bool | None = None,
        down: bool | None = None,
        bonus: int | None = None,
        checks: int | None = None,
        doubles: int | None = None,
        favors: int | None = None,
        loaded: int | None = None,
        wounds: str | None = None,
    ) -> None:
        options = given(initiative=initiative, acted=acted, down=down, bonus=bonus)
        options |= given(checks=checks, doubles=doubles, favors=favors, loaded=loaded, wounds=wounds)
        await self.desk.act(interaction, Do("set", None, target, options))
