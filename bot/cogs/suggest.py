"""Autocomplete. It offers only what the caller may know, and what it offers is checked again when sent."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.cards.card import MENU
from bot.chat.callers import caller_of
from bot.refusal import Refusal
from bot.rules.game import Manner
from bot.rules.names import fold
from bot.rules.state import DISARMED, Combatant
from bot.service import bestiary, casting
from bot.service.authority import controls
from bot.service.encounters import house_rules
from bot.service.sitting import Sitting
from bot.service.subjects import subject_for
from bot.storage.failures import Unavailable

Filled = app_commands.Namespace
Source = Callable[[Sitting, Filled], Awaitable[Iterable[str]]]
Choices = list[app_commands.Choice[str]]


def narrowed(offered: Iterable[str], typed: str) -> Choices:
    """Those that begin with what is typed, then those that hold it."""
    wanted = fold(typed)
    found = [one for one in dict.fromkeys(offered) if wanted in fold(one)]
    found.sort(key=lambda one: not fold(one).startswith(wanted))
    return [app_commands.Choice(name=one, value=one) for one in found[:MENU]]


def completer(source: Source) -> Callable[[discord.Interaction[Any], str], Coroutine[Any, Any, Choices]]:
    async def complete(interaction: discord.Interaction[Any], typed: str) -> Choices:
        try:
            sitting = await interaction.client.desk.service.look(caller_of(interaction))
            return narrowed(await source(sitting, interaction.namespace), typed)
        except (Refusal, Unavailable):
            return []

    return complete


def _present(sitting: Sitting) -> list[Combatant]:
    return sitting.table.encounter.order() if sitting.table.encounter else []


async def characters(sitting: Sitting, _: Filled) -> list[str]:
    return [one.name for one in reversed((await sitting.player(sitting.caller.user)).characters)]


async def everyone(sitting: Sitting, filled: Filled) -> list[str]:
    return [one.name for one in _present(sitting)] or await characters(sitting, filled)


async def patients(sitting: Sitting, filled: Filled) -> list[str]:
    return [*await everyone(sitting, filled), *(["everyone"] if sitting.table.encounter else [])]


async def targets(sitting: Sitting, _: Filled) -> list[str]:
    standing = (one for one in _present(sitting) if not one.down)
    return [one.name for one in sorted(standing, key=lambda one: controls(sitting, one))]


async def npcs(sitting: Sitting, _: Filled) -> list[str]:
    return [one.name for one in _present(sitting) if one.is_npc]


async def actors(sitting: Sitting, _: Filled) -> list[str]:
    own = (await sitting.player(sitting.caller.user)).characters
    return [
        *(one.name for one in sorted(_present(sitting), key=lambda one: one.acted) if controls(sitting, one)),
        *(
            one.name
            for one in reversed(own)
            if one.rules == sitting.table.rules or not sitting.table.encounter
        ),
    ]


async def _actor(sitting: Sitting, filled: Filled) -> Combatant | None:
    """Nothing here is saved, so joining on the way does no harm."""
    named = getattr(filled, "as")
    try:
        if sitting.table.encounter:
            return await casting.actor_for(sitting, named, Manner.JOINING)
        actor = (await subject_for(sitting, named, None)).combatant
    except Refusal:
        return None
    return actor if controls(sitting, actor) else None


async def skills(sitting: Sitting, filled: Filled) -> list[str]:
    actor = await _actor(sitting, filled)
    own = [skill.name for skill in actor.sheet.skills] if actor else []
    contest = sitting.table.encounter.contest if sitting.table.encounter else ""
    return [*filter(None, [contest]), *own, *sitting.table.game.common_skills]


async def weapons(sitting: Sitting, filled: Filled) -> list[str]:
    actor = await _actor(sitting, filled)
    return actor.sheet.weapon_names() if actor else []


async def conditions(sitting: Sitting, _: Filled) -> list[str]:
    known = (one for one in _present(sitting) if not one.hidden or controls(sitting, one))
    return [*(condition.name for one in known for condition in one.conditions), DISARMED]


async def beasts(sitting: Sitting, _: Filled) -> list[str]:
    return [one.name for one in await bestiary.on_offer(sitting) if one.rules == sitting.table.rules]


async def saved_beasts(sitting: Sitting, _: Filled) -> list[str]:
    return [one.name for one in await bestiary.saved(sitting)]


async def rules_of_the_house(sitting: Sitting, _: Filled) -> list[str]:
    return list(house_rules(sitting.table))
