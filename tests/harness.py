"""The real bot, on a real database, in a simulated server, with dice that tests can load."""

import json
import random
import shlex
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord
import simcord

from bot import create_bot
from bot.cards.card import CRIMSON

FACES = {"-": 1, "0": 2, "+": 3}
INTEGER, BOOLEAN, USER = 4, 5, 6


class Dice:
    """Loaded faces in order. A roll with none loaded fails, unless `seed` has been called."""

    def __init__(self):
        self.faces = deque()
        self.random = None

    def load(self, text):
        """`++0-` is four Fudge dice; a number is one die of any other kind."""
        for word in text.split():
            self.faces += (
                [FACES[face] for face in word] if len(word) == 4 and set(word) <= set(FACES) else [int(word)]
            )

    def seed(self, seed):
        self.random = random.Random(seed)

    def __call__(self, sides):
        if not self.faces and self.random:
            return self.random.randint(1, sides)
        assert self.faces, f"an unexpected d{sides} was rolled"
        assert self.faces[0] <= sides, f"{self.faces[0]} is not on a d{sides}"
        return self.faces.popleft()


def controls(message):
    """Every button and menu option of a message, as (label, custom id, menu value or None)."""
    found = []
    for row in message.components:
        for child in row.children:
            if isinstance(child, discord.Button):
                found.append((child.label, child.custom_id, None))
            else:
                found += [(option.label, child.custom_id, option.value) for option in child.options]
    return found


def labels(message):
    return [label for label, _, _ in controls(message)]


def text_of(message):
    parts = [message.content, *(embed.description for embed in message.embeds)]
    return "\n".join(filter(None, parts)).replace("\xa0", " ")


@dataclass
class Reply:
    messages: list
    """The new messages, without a pressed one that was only edited."""

    @property
    def text(self):
        return "\n".join(map(text_of, self.messages))

    @property
    def private(self):
        return all(message.flags.ephemeral for message in self.messages)

    @property
    def labels(self):
        return [label for message in self.messages for label in labels(message)]

    async def file(self):
        (attachment,) = [one for message in self.messages for one in message.attachments]
        return await attachment.read()

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.labels}>"


class Table:
    """One channel. People are made on first mention of their name."""

    def __init__(self, env, url, dice, guild, channel, people):
        self.env, self.url, self.dice = env, url, dice
        self.guild, self.channel, self.people = guild, channel, people

    @property
    def bot(self):
        return self.env.bot

    def person(self, name, **membership):
        if name not in self.people:
            self.people[name] = self.guild.add_member(self.env.create_user(name), **membership)
        return self.people[name]

    def beside(self, channel):
        """The same server, in another channel: a new one by name, or a handle."""
        channel = self.guild.create_text_channel(channel) if isinstance(channel, str) else channel
        return Table(self.env, self.url, self.dice, self.guild, channel, self.people)

    async def send(self, who, line, dice="", **more):
        """Type a command, such as `/attack target:@jack mod:1`. Keywords add options as they are."""
        words = shlex.split(line.removeprefix("/"))
        path = [word for word in words if ":" not in word]
        kinds = self._option_types(path)
        options = {}
        for name, value in (word.split(":", 1) for word in words if ":" in word):
            if value.startswith("@") and kinds.get(name) != USER:
                value = self.person(value[1:]).mention
            convert = {INTEGER: int, BOOLEAN: lambda text: text == "true", USER: self.person}
            options[name] = convert.get(kinds.get(name), str)(value)
        return await self._reply(
            self.person(who).slash(self.channel, " ".join(path), **options, **more), dice
        )

    async def do(self, who, line, dice="", **more):
        """A command that must be accepted."""
        reply = await self.send(who, line, dice, **more)
        assert not is_refusal(reply), reply
        return reply

    async def refused(self, who, line, **more):
        """A command, or `press Label`, that must be refused privately and change nothing."""
        before = await self.stored()
        if line.startswith("press "):
            reply = await self.click(who, line.removeprefix("press "), **more)
        else:
            reply = await self.send(who, line, **more)
        assert is_refusal(reply) and reply.private, reply
        assert await self.stored() == before
        return reply

    async def click(self, who, label, dice="", on=None):
        """Press the newest button or menu option whose label begins so, or the one on a given message."""
        person = self.person(who)
        for message in [on] if on else reversed(self.channel.history(viewer=person)):
            for text, custom_id, value in controls(message):
                if text.startswith(label):
                    if value is None:
                        return await self._reply(person.click(message, custom_id=custom_id), dice, message)
                    return await self._reply(
                        person.select(message, [value], custom_id=custom_id), dice, message
                    )
        raise AssertionError(f"{who} sees no {label!r} to press")

    async def press(self, who, label, dice="", on=None):
        """A press that must be accepted."""
        reply = await self.click(who, label, dice, on)
        assert not is_refusal(reply), reply
        return reply

    async def suggestions(self, who, command, option, typed="", **filled):
        choices = await self.person(who).autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25 and all(len(choice["name"]) <= 100 for choice in choices)
        return [choice["value"] for choice in choices]

    async def state(self, gm="gm"):
        """`/encounter export`, plus `order` and `totals`, and each combatant under their name."""
        state = json.loads(await (await self.do(gm, "/encounter export")).file())
        named = {one["name"]: one for one in state["combatants"]}
        return state | named | {"order": list(named), "totals": [roll["total"] for roll in state["rolls"]]}

    async def expect(self, name=None, /, **facts):
        """Facts about the encounter, or about one combatant."""
        state = await self.state()
        subject = state[name] if name else state
        assert {key: subject[key] for key in facts} == facts

    async def stored(self):
        return await self.bot.store.channels.present(self.channel.id)

    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def tracker(self):
        """The bot's own message, as opposed to a reply, that has the tracker's buttons."""
        own = [one for one in self.public() if not one.interaction_metadata and "Engage" in labels(one)]
        assert len(own) <= 1
        return own[0] if own else None

    async def restart(self):
        await self.bot.close()
        await self.env.restart_bot(quick_bot(self.url, self.dice))

    async def _reply(self, action, dice, pressed=None):
        self.dice.load(dice)
        result = await action
        assert result.acknowledged
        assert not self.dice.faces, "some of the loaded dice were not rolled"
        replies = [one.message for one in [result.response, *result.followups] if one]
        new = [one for one in replies if not pressed or one.id != pressed.id]
        return Reply(new or replies)

    def _option_types(self, path):
        command = self.bot.tree.get_command(path[0])
        for name in path[1:]:
            command = command.get_command(name)
        return {parameter.display_name: parameter.type.value for parameter in command.parameters}


def is_refusal(reply):
    return any(embed.colour.value == CRIMSON for message in reply.messages for embed in message.embeds)


def quick_bot(url, dice):
    """The simulator waits out every delay in real time, so the tracker's are cut short."""
    client = create_bot(url, roll=dice)
    client.desk.upkeep.first_delay = client.desk.upkeep.burst_delay = 0
    return client


@asynccontextmanager
async def open_table(url):
    # Not `simcord.run`, which must be left in the context it was entered in; a fixture's two halves are not.
    dice = Dice()
    env = simcord.Env(quick_bot(url, dice), settle_timeout=30)
    await env.start()
    try:
        guild = env.create_guild()
        yield Table(env, url, dice, guild, guild.create_text_channel("table"), {})
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
