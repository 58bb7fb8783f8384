"""Initiative, rounds and prompts (T5-T7)."""

from typing import Any

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import ConditionEnded, Lapsed, Passed, RoundBegan, Term, nonzero
from bot.rules.names import clean_text
from bot.rules.play import Play
from bot.rules.state import C, Initiative, Prompt


def roll_initiative(play: Play[C], rollers: list[C], skill: str | None, mod: int | None, reason: str) -> None:
    reason = clean_text(reason, "A reason")
    prepared = [_prepare(play, one, skill, mod, reason) for one in rollers]
    again = any(one.initiative for one in rollers)
    rolls = []
    for one, (initiative, terms) in zip(rollers, prepared, strict=True):
        rolls.append(play.roll(one, terms))
        initiative.total = rolls[-1].total
        one.initiative = initiative
    if again:
        play.game.initiative_rerolled(play)
    order = [one.who for one in play.encounter.order() if not one.down]
    reason = prepared[0][0].reason if len(rollers) == 1 else reason
    play.tell(play.game.initiative_event(rolls, order, reason))


def _prepare(
    play: Play[C], combatant: C, skill: str | None, mod: int | None, reason: str
) -> tuple[Initiative, list[Term]]:
    play.require_standing(combatant)
    last = combatant.initiative or Initiative(0)
    if mod is None:
        mod, reason = last.mod, reason or last.reason
    limits.within("mod", mod)
    try:
        terms = play.game.initiative_terms(play, combatant, skill or last.skill)
        skill = skill or last.skill
    except Refusal:
        if skill:
            raise
        # The skill last used has since been edited off the sheet.
        terms = play.game.initiative_terms(play, combatant, None)
    return Initiative(0, skill, mod, reason), terms + nonzero(Term("mod", mod))


def pass_turn(play: Play[C], combatant: C) -> None:
    play.require_ready(combatant)
    combatant.end_turn(play.encounter.round)
    play.tell(Passed(combatant.who))


def answer(play: Play[C], prompt: Prompt, combatant: C, key: str) -> None:
    if all(choice.key != key for choice in prompt.choices(play)):
        raise Refusal("That is no longer one of the choices. /encounter show posts them again.")
    prompt.answer(play, combatant, key)


def answer_by_default(play: Play[C], prompt: Prompt, combatant: C) -> None:
    prompt.answer(play, combatant, prompt.default(play, combatant))


def force_round(play: Play[Any]) -> None:
    encounter = play.encounter
    while encounter.prompts:
        prompt = encounter.prompts[0]
        answer_by_default(play, prompt, encounter.in_order(prompt.waiting)[0])
        _clear_the_fallen(play)
    _begin_round(play)


def settle(play: Play[Any]) -> None:
    """What follows by itself from any change. Called once at the end of every command."""
    encounter = play.encounter
    _clear_the_fallen(play)
    standing = encounter.standing()
    if standing and not encounter.prompts and all(one.acted for one in standing):
        _begin_round(play)
    play.game.settle(play)


def _clear_the_fallen(play: Play[Any]) -> None:
    encounter = play.encounter
    for prompt in list(encounter.prompts):
        up = {one.id for one in encounter.standing()}
        gone = set(prompt.defenders) - up
        if prompt.attacker not in up or (gone and not prompt.drop(play, gone)):
            encounter.prompts.remove(prompt)
            if attacker := encounter.get(prompt.attacker):
                play.tell(Lapsed(attacker.who))
                prompt.lapse(play)
    up = {one.id for one in encounter.standing()}
    for one in encounter.combatants:
        if one.down or one.target not in up:
            one.target = None


def _begin_round(play: Play[Any]) -> None:
    encounter = play.encounter
    for one in encounter.combatants:
        one.new_round()
        for condition in [c for c in one.conditions if c.last_round == encounter.round]:
            one.conditions.remove(condition)
            play.tell(ConditionEnded(one.who, condition.name))
    encounter.round += 1
    play.tell(RoundBegan(encounter.round))
