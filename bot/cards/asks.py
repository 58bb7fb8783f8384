"""What is wanted from whom: prompts and turns, with their buttons."""

from typing import Any

from bot.cards.card import Button, Row, Style, button_id, in_rows, pick_one
from bot.cards.passage import View, name, names
from bot.odds.percent import percent
from bot.rules.game import Move
from bot.rules.play import Play
from bot.rules.state import Combatant, Prompt


def prompt_lines(
    play: Play[Any], prompt: Prompt, view: View, hints: dict[str, float] | None = None
) -> list[str]:
    waiting = [one.who for one in play.encounter.in_order(prompt.waiting)]
    whom = names(waiting) if len(waiting) <= 6 else f"{len(waiting)} of you"
    lines = [f"**{whom}**, {prompt.question(play)}"]
    if hints and _shows_all(play, prompt, view):
        chances = (f"{choice.label}\xa0**{percent(hints[choice.key])}**" for choice in prompt.choices(play))
        lines.append(f"Chance to win the duel: {' · '.join(chances)}")
    return lines


def _shows_all(play: Play[Any], prompt: Prompt, view: View) -> bool:
    return all(view.shows(one.who) for one in play.encounter.combatants if prompt.involves(one))


def choice_buttons(play: Play[Any], prompt: Prompt, view: View) -> list[Button]:
    open_book = all(view.shows(play.encounter[one].who) for one in prompt.waiting)
    return [
        Button(
            button_id("answer", prompt.id, choice.key),
            f"{choice.label} {choice.detail}".strip() if open_book else choice.label,
            Style.MAIN,
        )
        for choice in prompt.choices(play)
    ]


def prompt_rows(play: Play[Any], prompt: Prompt, view: View) -> list[Row]:
    return pick_one("Choose one", choice_buttons(play, prompt, view))


def turn_line(combatant: Combatant) -> str:
    return f"It is **{name(combatant.who)}**'s turn."


def move_button(play: Play[Any], actor: Combatant, move: Move, style: Style = Style.MAIN) -> Button:
    if move.aimed:
        return Button(button_id("pick", "attack", actor.id, move.key), move.label, style)
    return Button(button_id("move", actor.id, play.encounter.round, move.key, None), move.label, style)


def npc_button(play: Play[Any]) -> Button:
    return Button(button_id("npcs", play.encounter.round), "Play NPCs", Style.MAIN)


def turn_rows(play: Play[Any], actor: Combatant) -> list[Row]:
    steps = [move_button(play, actor, move) for move in play.game.next_steps(play, actor)]
    usual = [
        *([npc_button(play)] if actor.auto else []),
        Button(
            button_id("pick", "attack", actor.id, None), "Attack", Style.PLAIN if actor.auto else Style.MAIN
        ),
        Button(button_id("pick", "stunt", actor.id, None), "Stunt"),
    ]
    end = Button(button_id("pass", actor.id, play.encounter.round, actor.id), "End turn")
    return in_rows([*(steps or usual), end])
