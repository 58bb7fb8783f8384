"""A hidden NPC's sheet reaches nobody but the GM."""

import json
import re

import pytest

from bot.chat import responder
from bot.rules.registry import GAMES
from tests.harness import labels, text_of
from tests.play import fights

SHEETS = {
    "fudge": "Zweihander 7, Skulking 2, boxes 9, favors 3, aggressive, flamberge (damage 2), ask",
    "pyrates": "Strength 13, Melee 11, Firearms 9, Zweihander 7 (Wits), flamberge (damage 6), musket, ask",
}
SECRET = re.compile(
    r"zweihander|skulking|flamberge|musket|aggressive(?! is)|cursed"
    r"|[2-4] Favors|favors [2-4]|\+(?:7|9|11|13|17)\b",
    re.I,
)
TURNS = {
    "fudge": [
        ("gm", "/favor grant target:Shade"),
        ("gm", "/stunt description:lurks as:Shade skill:Skulking"),
        ("gm", "/attack target:Meg as:Shade"),
        ("meg", "/defend"),
        ("gm", "/encounter show"),
        ("gm", "/next round:true"),
        ("gm", "/stance stance:aggressive as:Shade"),
        ("gm", "/favor spend as:Shade"),
    ],
    "pyrates": [
        ("gm", "/attack target:Meg as:Shade skill:Zweihander"),
        ("meg", "/defend"),
        ("gm", "/heal target:Meg what:all"),
        ("gm", "/next round:true"),
        ("gm", "/shoot target:Meg as:Shade powder:damp"),
        ("gm", "/next round:true"),
        ("gm", "/heal target:Meg what:all"),
        ("gm", "/reload as:Shade"),
        ("gm", "/next round:true"),
    ],
}


async def hidden_fight(table, game):
    table.dice.seed(5)
    await table.do("gm", f"/encounter start rules:{game}")
    await table.do("meg", f'/character create name:Meg sheet:"{fights.SHEETS[game][0]}"')
    await table.do("gm", "/encounter add user:meg")
    await table.do("gm", f'/npc add name:Shade sheet:"{SHEETS[game]}" hidden:true')


def told_to_players(table):
    """Everything ever sent or edited that was not private, even if it has been edited since."""
    for request in table.env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        data = body.get("data") or body
        if not data.get("flags", 0) & 64 and "choices" not in data:
            yield json.dumps(data, ensure_ascii=False)


@pytest.mark.parametrize("game", GAMES)
async def test_no_public_output_holds_the_sheet_until_it_is_revealed(table, game):
    await hidden_fight(table, game)
    for who, line in [
        ("gm", "/npc edit name:Shade sheet:Skulking=3"),
        ("gm", "/condition target:Shade name:cursed mod:1"),
        ("gm", "/set target:Shade bonus:17"),
        ("gm", "/initiative"),
        ("gm", "/set target:Shade initiative:50"),
        *TURNS[game],
        ("meg", "/check skill:Acrobatics against:Shade"),
        ("gm", "/wound target:Shade amount:1"),
        ("gm", "/undo"),
        ("gm", "/wound target:Shade amount:7"),
        ("meg", "/wound target:Shade"),
        ("gm", "/heal target:Shade"),
        ("gm", "/encounter scene"),
    ]:
        await table.do(who, line)

    seen = list(told_to_players(table))
    seen += [text_of(message) for message in table.channel.history(viewer=table.person("meg"))]
    for line in ("/check skill:Zwei as:Shade", "/attack target:Meg as:Shade skill:x", "/encounter export"):
        seen.append((await table.refused("meg", line)).text)
    seen.append((await table.refused("meg", "/bestiary save name:Shade")).text)
    seen.append((await table.refused("meg", "press Details")).text)
    seen.append((await table.refused("meg", "press Details", on=table.tracker)).text)
    for command, option in [("attack", "skill"), ("attack", "weapon"), ("condition", "name")]:
        seen += await table.suggestions(
            "meg", command, option, **({"as": "Shade"} if command == "attack" else {})
        )
    seen.append((await (await table.do("meg", "/encounter log")).file()).decode())
    # The stance prompt's own button is the one place where that word is no secret.
    text = "\n".join(seen).replace('"label": "Aggressive"', "").replace(':aggressive"', "")
    assert not SECRET.findall(text)
    assert "**Shade** rolls **" in text
    assert not re.search(r"\*\*Shade\*\*[^*]{0,30}[⬜🟨🟥□■`]", text)

    assert b"Zweihander" in await (await table.do("gm", "/encounter log")).file()
    assert "Zweihander" in await table.do("gm", "/npc reveal name:Shade")
    assert b"cursed" in await (await table.do("meg", "/encounter log")).file()
    await table.do("gm", "/undo")
    assert b"cursed" not in await (await table.do("meg", "/encounter log")).file()


async def test_the_gm_sees_the_numbers_privately_and_the_buttons_give_none_away(table):
    await hidden_fight(table, "fudge")
    await table.do("gm", "/attack target:Meg as:Shade")
    reply = await table.press("meg", "Normal", dice="0000 0000")
    assert reply.labels == ["Damage", "Bonus", "Details"]
    details = await table.press("gm", "Details")
    assert details.private and "Zweihander +7" in details and "Damage 2 · Bonus +4" in details
    await table.press("gm", "Damage")
    assert labels(next(one for one in table.public() if one.id == reply.messages[0].id)) == ["Details"]
    assert "Shade** → Meg\n\u2003unhurt" in text_of(table.tracker)
    assert "boxes 9" in await table.press("gm", "Details", on=table.tracker)
    assert (looked := await table.do("gm", "/wound target:Shade")).private and "⬜" * 9 in looked


async def test_a_later_gm_cannot_open_an_earlier_fights_details(table):
    await hidden_fight(table, "fudge")
    (card,) = [one for one in table.public() if one.interaction_metadata and "Details" in labels(one)]
    await table.do("gm", "/encounter end")
    await table.do("meg", "/encounter start")
    assert "earlier fight" in await table.refused("meg", "press Details", on=card)


@pytest.mark.parametrize(
    "line", ["/wound target:Shade", "/check as:Shade skill:Zweihandre", "/encounter export"]
)
async def test_a_slow_private_answer_does_not_become_public(table, monkeypatch, line):
    await hidden_fight(table, "fudge")
    monkeypatch.setattr(responder, "PATIENCE", 0)
    table.bot.store.channels.cache.clear()
    reply = await table.send("gm", line)
    assert any(message.flags.ephemeral for message in reply.messages)
    public = "\n".join(map(text_of, table.public()))
    assert not SECRET.findall(public) and "⬜" * 9 not in public.replace("⬜" * 10, "")
    assert not any(message.attachments for message in table.public())
