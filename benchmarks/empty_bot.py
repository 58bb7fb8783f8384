"""The baseline: a discord.py command that does nothing but send an embed."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def wound(interaction: discord.Interaction, target: str, amount: int) -> None:
    await interaction.response.send_message(
        embed=discord.Embed(description=f"{target} takes {amount} damage")
    )


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
