"""Who is behind an interaction, in the service's terms."""

from functools import partial

import discord

from bot.service.caller import Caller

GM_ROLES = {"gm", "dm", "game master", "gamemaster"}


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    roles = user.roles if isinstance(user, discord.Member) else []
    return Caller(
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        user=user.id,
        name=user.display_name,
        now=now(),
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        manages_channels=interaction.permissions.manage_channels,
        has_gm_role=any(role.name.strip().casefold() in GM_ROLES for role in roles if role),
        name_of=partial(_name_of, interaction),
    )


async def _name_of(interaction: discord.Interaction, user: int) -> str | None:
    if interaction.guild is None:
        return None
    try:
        member = interaction.guild.get_member(user) or await interaction.guild.fetch_member(user)
    except discord.NotFound:
        return None
    return None if member.bot else member.display_name
