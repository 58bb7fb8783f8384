"""Seeded random fights through the real cogs, with undo and restarts. FIGHTS=200 plays more of them."""

import os
import random

import pytest

from bot.rules.registry import GAMES
from bot.service.documents import encode, read_player, read_table
from tests.harness import controls, is_refusal
from tests.play.fights import SHEETS, duel, play_of

STEPS = 150
PLAYERS = ("meg", "jack")
EXTRA_TRAITS = {
    "fudge": [
        "boxes 1",
        "boxes 2",
        "mook",
        "ask",
        "unarmed",
        "aggressive",
        "favors 2",
        "pain 2",
        "auto-defend",
    ],
    "pyrates": ["mook", "ask", "pistol x2", "no musket", "Strength 7", "auto-defend", "DEX 7"],
}
OWN_LINES = {
    "fudge": [
        "/attack target:{other} stance:{stance}",
        "/attack target:{other} spread:2",
        "/stance stance:{stance}",
        "/stunt description:leap setup:true",
        "/stunt description:trip against:{other}",
        "/favor spend",
        "!/set target:{other} doubles:{small}",
        "!/favor grant target:{other}",
    ],
    "pyrates": [
        "/attack target:{other} sweep:left",
        "/attack target:{other} weapon:pistol",
        "/shoot target:{other}",
        "/shoot target:{other} powder:wet",
        "/reload",
        '/plan actions:"run, fight, shoot"',
        '/plan actions:"stunt, fight"',
        "/defend first:{other}",
        "!/set target:{other} loaded:1",
        "!/encounter house rule:free_order value:{switch}",
    ],
}
LINES = [
    *["/attack target:{other}"] * 6,
    *["/target target:{other}"] * 2,
    "/target",
    "/stunt description:swing",
    "/check skill:Acrobatics",
    "/defend",
    "/next",
    "/next",
    "/initiative",
    "!/initiative recheck:true",
    "!/next round:true",
    "!/wound target:{other} amount:{big}",
    "!/heal target:{other} what:{what}",
    "!/heal target:everyone what:all",
    "!/condition target:{other} name:disarmed rounds:{small}",
    "!/set target:{other} down:{flag}",
    "!/set target:{other} acted:{flag}",
    "!/set target:{other} initiative:{big}",
    '!/npc add name:Thug{big} sheet:"{sheet}, {trait}" count:2',
    '!/npc add name:Spy{big} sheet:"{sheet}, ask" hidden:true',
    '!/npc edit name:{other} sheet:"{trait}"',
    "!/npc remove name:{other}",
    "!/encounter add user:{player}",
    "!/encounter scene",
    "!/encounter light level:dark",
]


def check_fudge(fighter):
    for boxes in fighter.members:
        assert min(boxes.checks, boxes.doubles, boxes.open) >= 0
    assert fighter.down == all(boxes.down for boxes in fighter.members)


def check_pyrates(pirate):
    assert all(marked <= size for marked, size in zip(pirate.facts()["wounds"], (4, 3, 2, 1, 1), strict=True))
    assert all(wound.dealt_as <= wound.row for wound in pirate.wounds)
    assert pirate.status().coming <= pirate.felt <= 0
    assert not pirate.plan or pirate.tried < len(pirate.plan)


async def check_state(table, game):
    stored = await table.stored()
    assert encode(read_table(stored.state)) == stored.state
    play = await play_of(table)
    encounter = play.encounter
    up = {one.id for one in encounter.standing()}
    assert not up or encounter.turn() or encounter.prompts, "the round is stuck"
    assert not up or encounter.prompts or play.could_act(), "nobody may act"
    involved = [one for prompt in encounter.prompts for one in (prompt.attacker, *prompt.defenders)]
    assert len(involved) == len(set(involved)) and set(involved) <= up
    for prompt in encounter.prompts:
        keys = {choice.key for choice in prompt.choices(play)}
        assert prompt.waiting and all(prompt.default(play, encounter[one]) in keys for one in prompt.waiting)
    for one in encounter.combatants:
        assert one.target is None or {one.id, one.target} <= up
        {"fudge": check_fudge, "pyrates": check_pyrates}[game](one)
    for name in PLAYERS:
        user = table.person(name).id
        (character,) = read_player((await table.bot.store.players.get(table.guild.id, user)).state).characters
        assert (character.seat == table.channel.id) == bool(encounter.owned_by(user))


async def random_step(table, game, chance):
    encounter = (await play_of(table)).encounter
    if not encounter.combatants:
        return await table.send("gm", "/npc add name:Duke")
    if chance.random() < (0.6 if encounter.prompts else 0.15):
        who = chance.choice(("gm", "gm", *PLAYERS))
        recent = table.channel.history(viewer=table.person(who))[-5:]
        buttons = [(label, one) for one in recent for label, _, _ in controls(one) if label != "Undo"]
        if buttons:
            label, message = chance.choice(buttons)
            return await table.click(who, label, on=message)
    actor = (
        encounter.turn()
        if encounter.turn() and chance.random() < 0.6
        else chance.choice(encounter.combatants)
    )
    line = chance.choice(LINES + OWN_LINES[game]).format(
        other=f'"{chance.choice(encounter.combatants).name}"',
        stance=chance.choice(["normal", "aggressive", "defensive"]),
        what=chance.choice(["minor", "serious", "all"]),
        small=chance.randint(1, 3),
        big=chance.randint(1, 9),
        flag=chance.choice(["true", "false"]),
        switch=chance.choice(["on", "off"]),
        sheet=SHEETS[game][1],
        trait=chance.choice(EXTRA_TRAITS[game]),
        player=chance.choice(PLAYERS),
    )
    if line.startswith("!"):
        return await table.send("gm", line[1:])
    return await table.send("gm" if actor.is_npc else actor.name.lower(), f'{line} as:"{actor.name}"')


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", 3))))
@pytest.mark.parametrize("game", GAMES)
async def test_a_random_fight_never_sticks_breaks_or_fails_to_reload(table, game, seed):
    chance = random.Random(seed)
    table.dice.seed(seed)
    await duel(table, game, "jack")
    await table.do("gm", '/npc edit name:Duke sheet:"ask"' if seed % 2 else "/encounter light level:dark")
    history, accepted = [await table.state()], 0
    for _ in range(STEPS):
        before = await table.stored()
        luck = chance.random()
        if luck < 0.02:
            await table.restart()
            assert await table.stored() == before
        elif luck < 0.12 and len(history) > 1:
            await table.do("gm", "/undo")
            history.pop()
            assert await table.state() == history[-1]
        else:
            reply = await random_step(table, game, chance)
            if await table.stored() != before:
                assert not is_refusal(reply) and not reply.private
                history = [*history[-50:], await table.state()]
                accepted += 1
        await check_state(table, game)
    assert accepted > STEPS / 5

    last = (await table.state())["round"]
    await table.do("gm", "/next round:true")
    await table.expect(round=last + 1, waiting=[])
    await table.do("gm", "/encounter end")
    assert (await (await table.do("meg", "/encounter log")).file()).startswith(b"# ")
