"""`/encounter`: running the table."""

import asyncio
import json
from typing import Literal

from discord import Interaction, User, app_commands

from bot.cards import lists
from bot.cards.card import Attachment, Card
from bot.cards.chronicle import chronicle
from bot.cards.passage import View
from bot.cards.reply import outcome_cards, prompt_card
from bot.cards.tracker import tracker_card
from bot.chat.trouble import can_post
from bot.cogs import suggest
from bot.cogs.base import Form, form
from bot.cogs.choices import Rules
from bot.refusal import Refusal
from bot.rules.export import export
from bot.service import encounters, history
from bot.service.authority import require_gm
from bot.service.casting import Leave

NO_TRACKER = (
    "\n\nI cannot keep a tracker here without View Channel, Send Messages and Embed Links. "
    "`/encounter show` gives the same thing on request."
)


class Encounters(Form):
    encounter = app_commands.Group(name="encounter", description="Run a fight in this channel")

    @encounter.command(description="Start a fight here, with you as its GM")
    @form(
        rules="Which game; by default this channel's last",
        title="A name for the fight",
        contest="Fudge: settle a chase or a duel of wits with this skill",
    )
    async def start(
        self,
        interaction: Interaction,
        rules: Rules | None = None,
        title: str = "",
        contest: str | None = None,
    ) -> None:
        async with self.desk.visit(interaction) as visit:
            outcome = await visit.perform(encounters.Start(rules, title, contest))
            cards = outcome_cards(outcome)
            if not can_post(interaction.app_permissions, in_thread=visit.caller.parent is not None):
                cards[0].text += NO_TRACKER
            await visit.post(cards, outcome)

    @encounter.command(description="Show the state of the fight, and post its open prompts again")
    async def show(self, interaction: Interaction) -> None:
        async with self.desk.visit(interaction) as visit:
            sitting = await visit.look()
            play, outcome = sitting.play, sitting.outcome()
            outcome.known_prompts = set()
            await self.desk.service.add_hints(outcome)
            prompts = [
                prompt_card(play, one, View(), outcome.hints.get(one.id)) for one in play.encounter.prompts
            ]
            await visit.post([tracker_card(sitting.table, play), *prompts], outcome)

    @encounter.command(
        name="list", description="The fights on this server that you run, or that wait for you"
    )
    async def list_fights(self, interaction: Interaction) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            await visit.send(*lists.fights(await history.fights_for(self.desk.service, visit.caller)))

    @encounter.command(description="GM: end the scene, or pause the fighting")
    async def scene(self, interaction: Interaction) -> None:
        await self.desk.act(interaction, encounters.EndScene())

    @encounter.command(description="GM: end the fight")
    async def end(self, interaction: Interaction) -> None:
        await self.desk.act(interaction, encounters.End())

    @encounter.command(description="Take your character out of the fight")
    @form(actor="Which character")
    async def leave(self, interaction: Interaction, actor: str | None = None) -> None:
        await self.desk.act(interaction, Leave(actor))

    @encounter.command(description="Bring a player's character into the fight")
    @form(user="Yourself, or anyone if you are the GM")
    async def add(self, interaction: Interaction, user: User) -> None:
        await self.desk.act(interaction, encounters.AddPlayer(user.id))

    @encounter.command(description="GM: set the light")
    @form(level="How dark it is")
    async def light(self, interaction: Interaction, level: Literal["normal", "dark", "pitch black"]) -> None:
        await self.desk.act(interaction, encounters.SetLight(level))

    @encounter.command(description="Add or remove a GM, or claim a fight that has none")
    @form(user="Who becomes, or stops being, a GM")
    async def gm(self, interaction: Interaction, user: User) -> None:
        async with self.desk.visit(interaction) as visit:
            if user.bot:
                raise Refusal("A bot cannot be a GM. Pick a person.")
            await visit.tell(await visit.perform(encounters.ToggleGm(user.id)))

    @encounter.command(description="List this channel's house rules; a GM can change one")
    @form({"rule": suggest.rules_of_the_house}, rule="Which rule", value="A number, on, off or default")
    async def house(
        self, interaction: Interaction, rule: str | None = None, value: str | None = None
    ) -> None:
        if rule is not None and value is not None:
            await self.desk.act(interaction, encounters.SetHouseRule(rule, value))
            return
        async with self.desk.visit(interaction, private=True) as visit:
            if value is not None:
                raise Refusal("Name the rule to change as well. /encounter house on its own lists them.")
            table = (await visit.look()).table
            rules = [encounters.house_rule(table, rule)] if rule else encounters.house_rules(table).values()
            await visit.send(*lists.house(rules, table.house))

    @encounter.command(description="The whole of this fight, or the last one, as a Markdown file")
    async def log(self, interaction: Interaction) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            sitting = await visit.look()
            lines = await history.latest_lines(sitting)
            text = await asyncio.to_thread(chronicle, lines, for_gm=history.sees_secrets(sitting))
            await visit.send(
                Card("Here is the fight's log.", private=True, file=Attachment("fight.md", text))
            )

    @encounter.command(description="GM: the state of the fight as a JSON file")
    async def export(self, interaction: Interaction) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            sitting = await visit.look()
            document = json.dumps(export(sitting.play), ensure_ascii=False, indent=1).encode()
            require_gm(sitting, "export it")
            await visit.send(
                Card("Here is the fight.", private=True, file=Attachment("encounter.json", document))
            )
