"""The private menus behind Attack, Stunt and Engage."""

from typing import Any

from bot.cards.asks import move_button
from bot.cards.card import MENU, Button, Card, Menu, Row, Style, button_id, in_rows, pick_one
from bot.markup import escape
from bot.rules.autopilot import foes_of
from bot.rules.play import Play
from bot.rules.state import Combatant


def picker(play: Play[Any], kind: str, actor: Combatant, key: str, others: list[Combatant]) -> Card:
    """`others` are whoever else the caller could be acting as."""
    steps = play.game.next_steps(play, actor)
    if kind == "attack" and steps and not any(move.aimed for move in steps):
        question = "your plan has something else next."
        rows = in_rows([move_button(play, actor, move) for move in steps])
    elif kind == "stunt":
        question = "what do you try? `/stunt` takes your own words."
        rows = in_rows([move_button(play, actor, move) for move in play.game.stunts(play, actor)])
    elif kind == "engage":
        question = "whom do you engage?"
        rows = _targets(play, actor, "engage", actor.id)
        if actor.target:
            rows.append([Button(button_id("engage", actor.id, None), "Break off")])
    else:
        question, rows = _attack(play, actor, key)
    if others:
        options = [Button(button_id("pick", kind, one.id, None), one.name) for one in others[:MENU]]
        rows.append(Menu("Act as someone else", options))
    return Card(f"**{escape(actor.name)}**, {question}", rows, private=True)


def _attack(play: Play[Any], actor: Combatant, key: str) -> tuple[str, list[Row]]:
    moves = play.game.attacks(play, actor)
    chosen = next((move for move in moves if move.key == key), moves[0])
    rows = _targets(play, actor, "move", actor.id, play.encounter.round, chosen.key)
    if not rows:
        return "there is nobody standing to attack.", []
    if len(moves) == 1:
        return "whom do you attack?", rows
    ways = [move_button(play, actor, move, Style.PLAIN) for move in moves]
    marked = ways[moves.index(chosen)]
    marked.label, marked.style = f"✓ {marked.label}", Style.CHOSEN
    return "whom do you attack? The last buttons change how.", [*rows, *pick_one(chosen.label, ways)[:1]]


def _targets(play: Play[Any], actor: Combatant, kind: str, *parts: object) -> list[Row]:
    """Likely foes first."""
    foes = foes_of(play, actor)
    rest = [one for one in play.encounter.order() if not one.down and one is not actor and one not in foes]
    buttons = [
        Button(button_id(kind, *parts, one.id), one.name, Style.MAIN if one in foes else Style.PLAIN)
        for one in foes + rest
    ]
    return pick_one("Choose a target", buttons, most_buttons=10)
