"""`/odds`, through the real cogs. No dice are loaded for it, so a use of the table's would fail."""

import re
import subprocess
import sys

import pytest

from bot.chat import responder
from tests.harness import text_of


async def seat(table, rules, sheet, npc):
    await table.do("gm", f"/encounter start rules:{rules}")
    await table.do("meg", f"/character create name:Meg 'sheet:{sheet}' rules:{rules}")
    await table.do("gm", "/encounter add user:meg")
    await table.do("gm", f"/npc add name:Foe {npc}")


async def test_dice_odds_are_private_unless_public_and_know_macros(table):
    await table.do("meg", "/macro save name:cut dice:2d6+8")
    reply = await table.do("meg", "/odds 'dice:cut >= 15'")
    assert reply.private and "58.3%" in reply and (await reply.file()).startswith(b"\x89PNG")
    assert not (await table.do("meg", "/odds dice:4dF public:true")).private


async def test_only_dice_odds_work_in_direct_messages(table):
    meg = table.person("meg").user
    assert "61.7%" in text_of((await meg.slash("odds", dice="4dF >= 0")).response.message)
    assert "servers" in text_of((await meg.slash("odds", target="Foe")).response.message)


async def test_muddled_questions_are_refused(table):
    assert "no fight" in await table.refused("meg", "/odds target:Foe")
    await seat(table, "fudge", "Fencing Good", "")
    for options, cause in {
        "": "one thing",
        "dice:d6 target:Foe": "one thing",
        "dice:d6 mod:0 as:Meg": "as and mod",
        "dice:d6q": "position",
        "target:Fop": "Foe",
        "target:Meg": "own opponent",
        "target:Foe range:long": "does not use range",
        "target:Foe shoot:true": "not part of Fudge",
        "target:Foe mod:100": "-99 to 99",
        "target:Meg as:Foe": "played by the GM",
        "fight:true": "GM",
    }.items():
        assert cause in await table.refused("meg", f"/odds {options}")
    await table.do("gm", "/npc remove name:Foe")
    assert "an NPC standing" in await table.refused("gm", "/odds fight:true")


async def test_a_fudge_attack_by_stance_changes_nothing(table):
    await seat(table, "fudge", "Fencing Good", "")
    await table.do("gm", "/condition target:Meg name:drunk mod:-1")
    before = await table.stored()
    reply = await table.do("meg", "/odds target:Foe")
    assert reply.private and "Meg attacks Foe: 41.6% to win" in reply and "Fencing +1 · drunk −1" in reply
    assert "**Normal** · Win 41.6% · Tie 16.9% · Lose 41.6%" in reply
    assert "**Defensive** · Win 58.4%" in reply and "To Foe: 2 damage 26.1%" in reply
    assert (await reply.file()).startswith(b"\x89PNG")
    assert "jack attacks Foe" in await table.do("jack", "/odds target:Foe")
    assert await table.stored() == before
    assert "jack" not in await table.do("jack", "/character list")


async def test_after_acting_it_is_next_rounds_odds(table):
    await seat(table, "fudge", "Fencing Fair", "")
    await table.do("gm", "/npc add name:Idler")
    await table.do("gm", "/condition target:Meg name:dazzled mod:-2 rounds:1")
    await table.do("meg", "/attack target:Foe", "++++ 0000")
    assert "open prompts" in await table.do("meg", "/odds target:Foe")
    await table.press("meg", "Bonus")
    reply = await table.do("meg", "/odds target:Foe")
    assert "58.4% to win" in reply and "next round" in reply and "dazzled" not in reply


async def test_pyrates_before_ones_turn_and_within_a_plan(table):
    await seat(table, "pyrates", "Firearms 4, cutlass, pistol", "")
    await table.do("gm", "/initiative", "1 1 6 6")
    reply = await table.do("meg", "/odds target:Foe")
    assert "Hit 44.4% · Tie (blocked) 11.3% · Blocked 44.4%" in reply and "next round" not in reply
    assert "Meg shoots Foe: 58.3% to hit" in await table.do("meg", "/odds target:Foe unaware:true")
    await table.do("gm", "/next")
    await table.do("meg", "/plan 'actions:run, jump, shoot'")
    reply = await table.do("meg", "/odds target:Foe shoot:true unaware:true")
    assert "27.8% to hit" in reply and "3rd action −2" in reply


async def test_a_sweep_names_each_victim(table):
    await seat(table, "pyrates", "Melee 30, cutlass", "count:2")
    await table.do("gm", "/target target:Meg 'as:Foe 2'")
    reply = await table.do("meg", "/odds 'target:Foe 1' sweep:left")
    assert "sweeps left at 2: 100.0% to hit" in reply and "To Foe 2: K.O. 100.0% · down 100.0%" in reply


@pytest.mark.parametrize("patience", [0, 60], ids=["deferred", "direct"])
async def test_a_hidden_sheet_is_for_the_gm_in_private(table, monkeypatch, patience):
    await seat(table, "fudge", "Fencing Good", "'sheet:Garrotte Great' hidden:true")
    monkeypatch.setattr(responder, "PATIENCE", patience)
    assert "hidden" in await table.refused("meg", "/odds target:Foe spread:3")
    for question in ("target:Foe as:Meg", "target:Meg as:Foe", "fight:true"):
        assert "Only you can see this" in await table.do("gm", f"/odds {question} public:true")
    assert not any("%" in text_of(one) or one.attachments for one in table.public())
    await table.do("gm", "/npc reveal name:Foe")
    assert "Garrotte" in await table.do("meg", "/odds target:Foe")


async def test_a_hidden_bystander_who_would_defend_is_secret_too(table):
    await seat(table, "pyrates", "cutlass, pistol", "")
    await table.do("gm", "/npc add name:Shade hidden:true")
    await table.do("gm", "/target target:Meg as:Shade")
    assert "Shade's sheet is hidden" in await table.refused("meg", "/odds target:Foe")
    assert "Shade" not in await table.do("meg", "/odds target:Foe shoot:true")


@pytest.mark.parametrize(("rules", "sheet"), [("fudge", "Fencing 20"), ("pyrates", "Melee 30")])
async def test_a_fight_is_played_out_from_an_open_prompt(table, rules, sheet):
    await seat(table, rules, sheet, "")
    await table.do("gm", "/attack target:Meg")
    before = await table.stored()
    reply = await table.do("gm", "/odds fight:true")
    assert reply.private and "Players win 100.0% · NPCs win 0.0%" in reply
    assert "Goes down: Meg 0.0% · Foe 100.0%" in reply and "counting this one" in reply
    assert re.search(r"in [\d,]+ runs?: .* within [\d.]+ percentage points", reply.text)
    assert await table.stored() == before


def test_the_bot_itself_never_loads_pillow():
    code = "import sys, bot.client, bot.odds.fudge, bot.odds.pyrates; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
