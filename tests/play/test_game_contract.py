"""What every game must do for the shared code to run it."""

import inspect

import pytest

from bot.cards.passage import tell, track
from bot.rules.events import Event, InitiativeRolled, Status
from bot.rules.registry import GAMES
from bot.service.documents import family
from tests.play.fights import SHEETS, duel, play_of

pytestmark = pytest.mark.parametrize("game", GAMES)

# From a fresh duel with Jack in it too, commands and dice that leave each kind of prompt open.
OPENINGS = {
    "fudge": {
        "StancePrompt": [("gm", "/attack target:Meg as:Duke", "")],
        "RewardPrompt": [("meg", "/attack target:Duke", "++00 0000")],
    },
    "pyrates": {
        "BlowPrompt": [("gm", "/attack target:Meg as:Duke", "")],
        "ShotPrompt": [("gm", "/shoot target:Meg as:Duke", "6 6")],
        "VictimPrompt": [
            ("gm", "/npc add name:Mate", ""),
            ("gm", "/target target:Meg as:Mate", ""),
            ("meg", "/attack target:Duke", "6 6 1 1 1 1"),
        ],
    },
}


def prompt_kinds(game):
    kinds = GAMES[game].encounter_type.__orig_bases__[0].__args__[1]
    return {kind.__name__ for kind in kinds.__args__}


def test_it_has_the_shared_commands_and_its_sheets_read_back(game):
    rules = GAMES[game]
    assert rules.commands.keys() >= {"attack", "stunt", "check", "defend", "wound", "set"}
    for text in ("", *SHEETS[game], *rules.bestiary.values()):
        sheet = rules.read_sheet(text)
        assert rules.read_sheet(sheet.text()) == sheet


def test_every_event_has_its_wording(game):
    events = [kind for kind in family(Event) if kind not in (Status, InitiativeRolled)]
    assert any(f".{game}." in inspect.getmodule(kind).__name__ for kind in events)
    for kind in events:
        wording = track if issubclass(kind, Status) else tell
        assert wording.dispatch(kind) is not wording.dispatch(object), kind


async def test_every_prompt_is_stored_has_a_default_and_comes_back_with_undo(table, game):
    assert OPENINGS[game].keys() == prompt_kinds(game)
    for kind, lines in OPENINGS[game].items():
        table = table.beside(kind.lower())
        table.people.pop("meg", None)
        await duel(table, game)
        for who, line, dice in lines:
            reply = await table.do(who, line, dice)
        (prompt,) = (await play_of(table)).encounter.prompts
        assert type(prompt).__name__ == kind
        open_state = await table.state()

        await table.restart()
        assert await table.state() == open_state
        table.dice.seed(1)
        await table.do("gm", "/next round:true")
        await table.expect(waiting=[], round=2)
        undone = await table.do("gm", "/undo")
        assert await table.state() == open_state
        choices = [choice.label for choice in prompt.choices(await play_of(table))]
        assert all(any(label.startswith(choice) for label in undone.labels) for choice in choices)
        assert set(undone.labels) >= {label for label in reply.labels if label.startswith(tuple(choices))}


async def test_the_biggest_fight_stays_within_discords_limits(table, game):
    """The simulator rejects any message that is too big, and that would be logged and never shown."""
    table.dice.seed(2)
    await table.do("gm", f"/encounter start rules:{game} title:{'*' * 300}")
    names = [f"{number:02}{'_*' * 18}😀" for number in range(60)]
    for name in names:
        await table.do("gm", f'/npc add name:{name} sheet:"{SHEETS[game][1]}"')
        await table.do(
            "gm", f"/target target:00 as:{name[:2]}" if name != names[0] else "/encounter light level:dark"
        )
    assert "at most 60" in await table.refused("gm", "/npc add name:More")
    for number in range(20):
        await table.do("gm", f"/condition target:00 name:{number}{'~' * 38} mod:1")

    rolled = await table.do("gm", "/initiative")
    assert all(f"**{number:02}" in rolled for number in range(60))
    await table.do("gm", "/set target:00 initiative:99")
    assert "~" in await table.do("gm", "/attack target:01 as:00")
    await table.do("gm", "/next round:true")

    text = "\n".join(embed.description for embed in table.tracker.embeds)
    assert len(text) <= 6000 and all(f"**{number:02}" in text for number in range(60))
    picker = await table.press("gm", "Attack", on=table.tracker)
    standing = {one["name"][:2] for one in (await table.state())["combatants"] if not one["down"]}
    assert {label[:2] for label in picker.labels if label[0].isdigit()} == standing - {"00"}
    assert "Round 2" in await table.do("gm", "/encounter show")
    assert "**59" in await table.do("gm", "/encounter scene")
    assert "ends in round" in await table.do("gm", "/encounter end")
