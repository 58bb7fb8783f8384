"""The whole state of a fight in one message, however many are in it."""

from collections.abc import Iterator
from typing import Any

from bot.cards.asks import npc_button
from bot.cards.card import Button, Card, Row, Style, button_id, clip, pages, size
from bot.cards.passage import View, health, health_word
from bot.markup import escape, plain_number, signed
from bot.rules.play import Play
from bot.rules.state import Combatant, Encounter
from bot.service.documents import AnyTable

MESSAGE = 5900
FULL, BRIEF, WORDS, BARE = range(4)
NAME_ROOM = {FULL: 200, BRIEF: 24, WORDS: 16, BARE: 16}

_PICKERS = [
    Button(button_id("pick", "attack", None, None), "Attack", Style.MAIN),
    Button(button_id("pick", "stunt", None, None), "Stunt"),
    Button(button_id("pick", "engage", None, None), "Engage"),
]


def tracker_card(table: AnyTable, play: Play[Any]) -> Card:
    """Detail is given up a step at a time until everyone fits."""
    encounter = play.encounter
    turn, view = encounter.turn(), View()
    head = list(_heading(table, play, turn))
    for detail in NAME_ROOM:
        lines = [*head, "", *_roster(encounter, turn, view, detail)]
        if sum(map(size, lines)) + len(lines) <= MESSAGE:
            break
    first, *rest = pages(lines, 4000)
    return Card(first, _buttons(table, play, turn, view), more=clip("\n".join(rest), MESSAGE - size(first)))


def full_state(play: Play[Any]) -> list[str]:
    """For the GM: everyone in full, hidden or not."""
    encounter = play.encounter
    lines = list(_roster(encounter, encounter.turn(), View(everything=True), FULL))
    hidden = [one for one in encounter.order() if one.hidden]
    return [
        *lines,
        "",
        *(f"**{escape(one.name)}**: {escape(one.sheet.text()) or 'no traits'}" for one in hidden),
    ]


def _heading(table: AnyTable, play: Play[Any], turn: Combatant | None) -> Iterator[str]:
    encounter = play.encounter
    yield f"**{escape(clip(encounter.title, 100)) or 'Fight'} · Round {encounter.round}**"
    facts = [play.game.title]
    if encounter.contest:
        facts.append(f"contest of {escape(encounter.contest)}")
    if encounter.light != "normal":
        facts.append(encounter.light)
    if not encounter.gms:
        facts.append("no GM")
    yield " · ".join(facts)
    if waiting := encounter.waiting():
        more = f" and {len(waiting) - 5} more" if len(waiting) > 5 else ""
        yield f"Waiting for **{', '.join(escape(one.name) for one in waiting[:5])}**{more} to answer."
    if turn:
        yield f"It is **{escape(turn.name)}**'s turn."
    if table.clocks:
        clock = min(table.clocks.values(), key=lambda clock: (not clock.reminded, clock.due))
        yield f"{'Time runs out' if clock.reminded else 'A reminder goes out'} <t:{clock.due}:R>."


def _roster(encounter: Encounter[Any, Any], turn: Combatant | None, view: View, detail: int) -> Iterator[str]:
    if not encounter.combatants:
        yield "Nobody is here yet. Press Join, or use `/npc add`."
    shown = {one.id: escape(_shortened(one.name, NAME_ROOM[detail])) for one in encounter.combatants}
    for one in encounter.order():
        mark = "✗" if one.down else "▸" if one is turn else "✓" if one.acted else "·"
        line = f"{mark} **{shown[one.id]}**"
        if one.initiative:
            line += f" ({plain_number(one.initiative.total)})"
        if one.target in shown and detail != BARE:
            line += f" →\xa0{shown[one.target]}"
        status = one.status()
        if detail >= WORDS:
            view.shows(one.who)
            yield f"{line} {health_word(status)}"
            continue
        parts = [health(status, view, brief=detail == BRIEF), *_conditions(encounter, one, view, detail)]
        yield (
            f"{line}{' (auto)' * one.auto}\n\u2003{' · '.join(parts)}"
            if detail == FULL
            else f"{line} {' · '.join(parts)}"
        )


def _shortened(name: str, room: int) -> str:
    """Its end is kept, since that is where numbered NPCs differ."""
    return name if size(name) <= room else clip(name, room - size(name[-2:])) + name[-2:]


def _conditions(encounter: Encounter[Any, Any], one: Combatant, view: View, detail: int) -> Iterator[str]:
    for condition in one.conditions if one.conditions and view.shows(one.who) else ():
        text = escape(condition.name) + (f"\xa0{signed(condition.mod)}" if condition.mod else "")
        if condition.last_round is not None and detail == FULL:
            text += f" (through round {condition.last_round})"
        yield text


def _buttons(table: AnyTable, play: Play[Any], turn: Combatant | None, view: View) -> list[Row]:
    """Three to a row, which is what a phone fits."""
    encounter = play.encounter
    sometimes = []
    if any(one.initiative is None and not one.down for one in encounter.combatants):
        sometimes.append(Button("initiative", "Initiative"))
    if any(one.auto for one in encounter.combatants):
        sometimes.append(npc_button(play))
    if view.withheld:
        sometimes.append(Button("secrets", "Details"))
    always = [
        Button(button_id("pass", None, encounter.round, turn.id if turn else 0), "End turn"),
        Button("join", "Join"),
        Button(button_id("undo", table.step.version if table.step else 0), "Undo"),
    ]
    return [_PICKERS, always, sometimes] if sometimes else [_PICKERS, always]
