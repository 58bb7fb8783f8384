"""`/roll` and `/macro`, through the real cogs."""

import discord
import pytest

from bot.chat import responder
from bot.service import macros, rolls
from tests.harness import Reply, is_refusal, labels, text_of


async def roll(table, text, faces="", who="meg", secret=None):
    return await table.do(who, f"/roll 'dice:{text}'" + (f" secret:{secret}" if secret else ""), faces)


def said_in_public(table):
    return "\n".join(map(text_of, table.public()))


async def test_a_roll_is_public_and_anyone_can_roll_it_again_after_a_restart(table):
    reply = await roll(table, "2d6+1 # at: noon", "3 4")
    assert reply.text == "**meg** rolls\nat: noon\n**8** = 2d6 (3, 4) + 1" and not reply.private
    await table.restart()
    reply = await table.press("jack", "Roll again", "6 6")
    assert reply.text == "**jack** rolls\nat: noon\n**13** = 2d6 (6, 6) + 1"
    assert reply.labels == ["Roll again"]


@pytest.mark.parametrize("comment", ["long " * 60, "🎲" * 60])
async def test_a_roll_too_long_for_a_button_is_kept(table, comment):
    await roll(table, f"d6 # {comment}", "2")
    await table.restart()
    reply = await table.press("jack", "Roll again", "5")
    assert comment.strip() in reply and "**5**" in reply


async def test_a_kept_roll_expires(table):
    await roll(table, "d6 # 🎲", "2")
    await table.bot.store.notes.expire(int(discord.utils.utcnow().timestamp()) + rolls.DAYS * 86_400 + 60)
    assert "30 days" in await table.refused("meg", "press Roll again")


async def test_the_largest_roll_fits_and_bad_notation_is_refused(table):
    table.dice.seed(1)
    assert len((await roll(table, "1000d1000000 # " + "🎲" * 400)).text.encode("utf-16-le")) <= 2 * 4096
    assert "position 4" in await table.refused("meg", "/roll dice:2d6q")


async def test_names_and_comments_stay_text(table):
    reply = await roll(table, "d6 # **x** @everyone", "1", who="_meg_")
    assert "\\_meg\\_" in reply and "\\*\\*x\\*\\*" in reply and "@everyone" not in reply


async def test_a_secret_stays_private_when_rolled_again_and_is_revealed_once(table):
    first = await roll(table, "d100", "77", secret="me")
    again = await table.press("meg", "Roll again", "88")
    assert first.private and again.private and "**88**" in again and not table.public()
    await table.restart()
    reply = await table.press("meg", "Reveal", on=first.messages[0])
    assert not reply.private and "**77**" in reply and "**88**" not in said_in_public(table)


async def test_only_the_gm_and_the_roller_open_a_secret_for_the_gm(table):
    await table.do("gm", "/encounter start")
    table.person("mod", roles=[table.guild.create_role("GM")])
    own, sealed = (await roll(table, "d100 # lying", "77", secret="gm")).messages
    assert own.flags.ephemeral and not sealed.flags.ephemeral and labels(sealed) == ["Open"]
    await table.restart()
    for who in ("jack", "mod"):
        assert "77" not in await table.refused(who, "press Open")
    for who in ("meg", "gm"):
        reply = await table.press(who, "Open")
        assert reply.private and "**77**" in reply
    assert "77" not in said_in_public(table) and "lying" not in said_in_public(table)

    assert "Revealed by gm" in await table.press("gm", "Reveal")
    assert "revealed already" in await table.refused("meg", "press Reveal")
    assert said_in_public(table).count("**77**") == 1


async def test_without_a_fights_gm_it_is_for_the_servers(table):
    table.person("mod", roles=[table.guild.create_role("Game Master")])
    await table.do("jack", "/initiative", "0000")  # an open table, where everyone has the GM's commands
    await roll(table, "d100", "77", secret="gm")
    await table.refused("jack", "press Open")
    await table.do("jack", "/encounter gm user:jack")
    await table.refused("jack", "press Open")
    assert "**77**" in await table.press("mod", "Open")


async def test_the_gm_of_a_later_fight_cannot_open_it(table):
    await table.do("gm", "/encounter start")
    await roll(table, "d100", "77", secret="gm")
    await table.do("gm", "/encounter end")
    assert "**77**" in await table.press("gm", "Open")
    await table.do("jack", "/encounter start")
    await table.refused("jack", "press Open")


async def test_a_slow_secret_is_still_secret(table, monkeypatch):
    monkeypatch.setattr(responder, "PATIENCE", 0)
    reply = await roll(table, "d100", "77", secret="gm")
    assert "**77**" in reply and "rolls in secret" in said_in_public(table)
    assert "77" not in said_in_public(table)


async def test_rolls_work_in_threads_and_direct_messages(table):
    thread = await (await table.bot.get_channel(table.channel.id).send("above")).create_thread(name="below")
    await table.env.settle()
    below = table.beside(next(one for one in table.channel.threads if one.id == thread.id))
    assert "**4**" in await roll(below, "d6", "4")

    meg = table.person("meg").user
    table.dice.load("2 5")
    message = (await meg.slash("roll", dice="d6")).response.message
    assert "**2**" in text_of(message)
    assert "**5**" in text_of((await meg.click(message, label="Roll again")).response.message)
    assert is_refusal(Reply([(await meg.slash("roll", dice="d6", secret="gm")).response.message]))


async def test_only_roll_and_odds_leave_the_server(table):
    tree = table.bot.tree
    for name, contexts, installs in [
        ("roll", [0, 1, 2], [0, 1]),
        ("odds", [0, 1, 2], [0, 1]),
        ("macro", [0], [0]),
    ]:
        sent = tree.get_command(name).to_dict(tree)
        assert (sorted(sent["contexts"]), sorted(sent["integration_types"])) == (contexts, installs)


async def test_macros_are_saved_listed_used_and_deleted(table):
    assert "no macros" in await table.do("meg", "/macro list")
    assert (await table.do("meg", "/macro save name:Sneak dice:2d6*2")).private
    await table.do("meg", "/macro save name:stab dice:sneak+1")
    await table.restart()
    assert (await table.do("meg", "/macro list")).text == "**sneak**: 2d6\\*2\n**stab**: sneak+1"
    assert await table.suggestions("meg", "macro delete", "name", "sn") == ["sneak"]
    assert "**7**" in await roll(table, "stab", "1 2")
    await table.refused("jack", "/roll dice:stab")

    assert "sneak" in await table.refused("meg", "/macro delete name:snek")
    await table.do("meg", "/macro delete name:SNEAK")
    assert "In the macro stab" in await table.refused("meg", "/roll dice:stab")
    assert "**25**" in await table.press("jack", "Roll again", "6 6")


async def test_bad_macros_and_too_many_are_refused(table, monkeypatch):
    monkeypatch.setattr(macros, "MOST", 1)
    assert "notation" in await table.refused("meg", "/macro save name:d20 dice:d6")
    assert "itself" in await table.refused("meg", "/macro save name:loop dice:loop+1")
    await table.do("meg", "/macro save name:one dice:d6")
    assert "/macro delete" in await table.refused("meg", "/macro save name:two dice:d6")
    await table.do("meg", "/macro save name:one dice:d8")
    assert (await table.do("meg", "/macro list")).text == "**one**: d8"


async def test_rolls_and_macros_leave_the_fight_alone(table):
    await table.do("meg", "/initiative", "0000")
    before = await table.stored()
    await table.do("meg", "/macro save name:one dice:d6")
    await roll(table, "one", "3")
    assert await table.stored() == before
