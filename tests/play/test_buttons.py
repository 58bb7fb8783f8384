"""Playing without typing, and presses that come late, twice or from the wrong person."""

import pytest

from bot.rules.registry import GAMES
from tests.harness import labels
from tests.play.fights import duel

ANSWERS = ("Normal", "Damage", "Parry", "Dodge", "Wound")


async def answer_prompts(table):
    while waiting := (await table.state())["waiting"]:
        who = "gm" if waiting[0] == "Duke" else waiting[0].lower()
        offered = [label for message in table.public() for label in labels(message)]
        await table.press(who, next(label for label in offered if label.startswith(ANSWERS)))


@pytest.mark.parametrize("game", GAMES)
async def test_three_rounds_by_buttons_alone(table, game):
    table.dice.seed(3)
    for wound in ("very_hurt", "incapacitated", "ko"):  # so that everyone lasts three rounds
        await table.do("gm", f"/encounter house rule:wound_{wound} value:99")
    await duel(table, game)
    await table.press("jack", "Join", on=table.tracker)
    await table.press("gm", "Initiative", on=table.tracker)
    await table.press("jack", "Engage", on=table.tracker)
    await table.press("jack", "Duke")
    attacks = 0
    while (state := await table.state())["round"] < 4:
        turn = state["turn"]
        who, foe = ("gm", "Meg") if turn == "Duke" else (turn.lower(), "Duke")
        if (turn, state["round"]) == ("jack", 2):
            await table.press(who, "End turn", on=table.tracker)
        elif (turn, state["round"]) == ("Meg", 3):
            await table.press(who, "Stunt", on=table.tracker)
            assert "stunt" in await table.press(who, "Spend the round" if game == "fudge" else "Acrobatic")
        else:
            await table.press(who, "Attack", on=table.tracker)
            await table.press(who, foe)
            attacks += 1
        await answer_prompts(table)
    assert attacks >= 5
    assert "Round 4" in table.tracker.embeds[0].description
    await table.press("gm", "Undo", on=table.tracker)
    await table.expect(round=3)


async def test_the_attack_picker_changes_how_before_whom(table):
    await duel(table)
    assert (await table.press("meg", "Attack", on=table.tracker)).private
    assert "✓ Aggressive" in (await table.press("meg", "Aggressive")).labels
    reply = await table.press("meg", "Duke", dice="++00 0000")
    assert not reply.private and "aggressive −1" in reply


async def test_a_gm_picks_which_npc_acts(table):
    await duel(table)
    await table.do("gm", "/npc add name:Valet")
    assert "**Duke**, whom" in await table.press("gm", "Attack", on=table.tracker)
    (picker,) = [one for one in table.channel.history(viewer=table.person("gm")) if one.flags.ephemeral]
    valet = picker.components[-1].children[0]
    await table.person("gm").select(picker, [valet.options[0].value], custom_id=valet.custom_id)
    assert "Valet attacks Meg" in await table.press("gm", "Meg")


async def test_a_prompt_is_for_its_owner_and_loses_its_buttons_however_it_is_answered(table):
    await duel(table)
    await table.do("gm", "/attack target:Meg as:Duke")
    await table.do("jack", "/encounter show")
    assert sum("Defensive" in labels(message) for message in table.public()) == 2
    assert "for Meg to answer" in await table.refused("jack", "press Defensive")
    await table.restart()
    await table.do("meg", "/defend", dice="0000 +000")
    assert not any("Defensive" in labels(message) for message in table.public())
    await table.expect(totals=[0, 2])


async def test_a_button_that_outlives_its_prompt_explains_itself_and_goes(table):
    await duel(table)
    await table.do("meg", "/attack target:Duke", dice="++00 0000")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=500, times=1)
    await table.do("gm", "/undo")
    assert "no longer open" in await table.refused("meg", "press Damage")
    assert not any("Damage 1" in labels(message) for message in table.public())


async def test_an_old_turn_button_cannot_end_a_later_turn(table):
    await duel(table)
    await table.do("meg", "/next")
    offer = table.public()[-1]
    await table.do("gm", "/next round:true")
    assert "already over" in await table.refused("gm", "press End turn", on=offer)


async def test_an_old_undo_button_takes_nothing_back(table):
    await duel(table)
    (shown,) = (await table.do("gm", "/encounter show")).messages
    await table.do("gm", "/wound target:Duke amount:1")
    assert "happened since" in await table.refused("gm", "press Undo", on=shown)


async def test_buttons_from_a_fight_that_is_over_start_nothing(table):
    await duel(table)
    (shown,) = (await table.do("gm", "/encounter show")).messages
    await table.do("gm", "/encounter end")
    for label in ("Attack", "End turn", "Join", "Initiative"):
        assert "no fight" in await table.refused("meg", f"press {label}", on=shown)


async def test_someone_who_has_not_joined_is_pointed_to_join(table):
    await duel(table)
    assert "Press Join" in await table.refused("jack", "press Attack", on=table.tracker)


async def test_a_reply_that_is_lost_is_made_good_by_show(table):
    await duel(table)
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    table.dice.load("++00 0000")
    assert not (await table.person("meg").slash(table.channel, "attack", target="Duke")).acknowledged
    shown = await table.do("meg", "/encounter show")
    assert "Waiting for **Meg**" in shown and "Damage 1" in shown.labels
    await table.press("meg", "Damage")
    await table.expect("Duke", checks=1)


async def test_a_plan_keeps_its_next_step_at_hand(table):
    await duel(table, "pyrates")
    await table.do("meg", '/plan actions:"run, jump, fight"')
    assert "No roll" in (await table.press("meg", "Attack", on=table.tracker)).labels
    await table.press("meg", "No roll")
    assert "No roll" in (await table.do("meg", "/undo")).labels


async def test_two_turns_that_have_begun_both_go_on_when_the_order_starts_to_bind(table):
    await duel(table, "pyrates")
    await table.do("meg", '/plan actions:"fight, run"')
    await table.do("gm", '/plan actions:"run, fight" as:Duke')
    await table.do("gm", "/initiative", dice="6 6 1 1")
    assert "needs no roll" in await table.press("gm", "No roll", on=table.public()[-2])


@pytest.mark.parametrize("game", GAMES)
async def test_automatic_npcs_wait_for_a_player_who_is_being_asked(table, game):
    await duel(table, game)
    await table.do("gm", "/npc add name:Valet")
    for npc in ("Duke", "Valet"):
        await table.do("gm", f"/npc auto name:{npc}")
        await table.do("gm", f"/target target:Meg as:{npc}")
    assert "Duke attacks Meg" in await table.press("gm", "Play NPCs", on=table.tracker)
    assert "Waiting for Meg" in await table.refused("gm", "press Play NPCs", on=table.tracker)
    await table.expect("Valet", acted=False)
