"""`/help`. It reads nothing stored, so it works in DMs, as a user install and with the database down."""

from discord import Interaction, app_commands

from bot.cards.card import MENU
from bot.cards.help.pages import help_cards
from bot.cards.help.topics import suggested
from bot.cogs.base import Form


async def _topics(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=topic.label, value=topic.key) for topic in suggested(typed)[:MENU]]


class Help(Form):
    @app_commands.command(description="How to start a fight, and every rule")
    @app_commands.describe(topic="A subject, a rule's name, or its number such as F7")
    @app_commands.autocomplete(topic=_topics)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            await visit.send(*help_cards(topic))
