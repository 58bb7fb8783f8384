"""The public cards for a command's outcome."""

from typing import Any

from bot.cards import asks
from bot.cards.card import Button, Card, button_id, pages, size
from bot.cards.passage import View
from bot.cards.story import story
from bot.markup import escape
from bot.rules.events import Adjusted, Conditioned, Edited, Event, Joined, Reminded, SceneEnded, Undone
from bot.rules.house import PINGS
from bot.rules.play import Play
from bot.rules.state import Prompt
from bot.service.outcome import Outcome
from bot.service.waits import Wait, waits_in

DESCRIPTION = 4096


def typed_a_secret(outcome: Outcome) -> bool:
    """Discord lets anyone open the options of a command that is answered in public."""
    return any(
        isinstance(event, Joined | Edited | Adjusted | Conditioned) and event.who.hidden
        for event in outcome.events
    )


def details_cards(events: list[Event], play: Play[Any] | None) -> list[Card]:
    """For the GM: the same events with nothing left out, and the numbers behind hidden NPCs' choices."""
    view = View(everything=True)
    lines = story(events, view)
    for prompt in play.encounter.prompts if play else ():
        if play and any(play.encounter[one].hidden for one in prompt.waiting):
            choices = " · ".join(escape(button.label) for button in asks.choice_buttons(play, prompt, view))
            lines += ["", *asks.prompt_lines(play, prompt, view), choices]
    return [Card(page, private=True) for page in pages(lines)]


def outcome_cards(outcome: Outcome) -> list[Card]:
    """The story, then one card for each new prompt. The first ask rides on the story's own card."""
    view = View()
    cards = [Card(page) for page in pages(story(outcome.events, view))]
    last = cards[-1]
    if outcome.play:
        asked = _asks(outcome, outcome.play, view)
        if asked and size(last.text) + size(asked[0].text) + 2 <= DESCRIPTION:
            asked[0].text = f"{cards.pop().text}\n\n{asked[0].text}".strip()
            last = asked[0]
        cards += asked
    if view.withheld and outcome.versions:
        details = Button(button_id("details", outcome.versions.start, outcome.versions.stop), "Details")
        last.rows.append([details])
    return cards


def prompt_card(play: Play[Any], prompt: Prompt, view: View, hints: dict[str, float] | None = None) -> Card:
    text = "\n".join(asks.prompt_lines(play, prompt, view, hints))
    return Card(text, asks.prompt_rows(play, prompt, view), prompt=prompt.id)


def _asks(outcome: Outcome, play: Play[Any], view: View) -> list[Card]:
    waits = waits_in(play.encounter)
    news = [wait for wait in waits if wait.key not in outcome.known_waits]
    cards = []
    for prompt in play.encounter.prompts:
        if prompt.id not in outcome.known_prompts:
            card = prompt_card(play, prompt, view, outcome.hints.get(prompt.id))
            card.ping = _to_ping(outcome, play, [wait for wait in news if wait.prompt is prompt])
            card.ping_text = "the fight needs your answer."
            cards.append(card)
    if waits and (turn := waits[-1]).prompt is None:
        ping = _to_ping(outcome, play, [turn] if turn in news else [])
        if ping or (not cards and _moved_on(outcome, waits, turn)):
            rows = asks.turn_rows(play, turn.combatant)
            cards.append(Card(asks.turn_line(turn.combatant), rows, ping=ping, ping_text="it is your turn."))
    if not cards and (steps := _own_next_steps(outcome, play)):
        cards.append(steps)
    return cards


def _moved_on(outcome: Outcome, waits: list[Wait], turn: Wait) -> bool:
    """Turn buttons belong on the fight's own cards, not on each line of setting it up."""
    if any(isinstance(event, Reminded) for event in outcome.events):
        return turn.key not in outcome.known_waits
    if len(outcome.versions) > 1 or any(isinstance(event, SceneEnded) for event in outcome.events):
        return True
    return bool(outcome.known_waits) and outcome.known_waits != {wait.key for wait in waits}


def _own_next_steps(outcome: Outcome, play: Play[Any]) -> Card | None:
    """Someone in the middle of a turn, whom this command was about, gets the button for what comes next."""
    about = {who.id for event in outcome.events if (who := getattr(event, "who", None))}
    undone = any(isinstance(event, Undone) for event in outcome.events)
    for one in play.encounter.combatants:
        if one.mid_turn and (undone or one.id in about) and not play.encounter.prompt_for(one):
            return Card("", asks.turn_rows(play, one))
    return None


def _to_ping(outcome: Outcome, play: Play[Any], waits: list[Wait]) -> list[int]:
    """One user for each wait, but never the one who has just spoken."""
    if not play.rule(PINGS):
        return []
    groups = (wait.users(play.encounter) for wait in waits)
    users = (next(filter(None, group), None) for group in groups if outcome.caller.user not in group)
    return list(dict.fromkeys(filter(None, users)))
