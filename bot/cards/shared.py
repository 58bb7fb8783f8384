"""Wording for the events of any game."""

from collections.abc import Callable

from bot.cards.passage import Passage, View, aside, name, names, said, tell
from bot.markup import counted, escape, signed
from bot.rules import events as e


def mention(user: int) -> str:
    return f"<@{user}>" if user else "someone"


def _sheet(who: e.Who, sheet: str, view: View) -> list[str]:
    return [escape(sheet)] if view.shows(who) and sheet else []


def initiative(event: e.InitiativeRolled, view: View, line: Callable[[e.Roll, View], str]) -> Passage:
    rolls = sorted(event.rolls, key=lambda roll: event.order.index(roll.who))
    first = rolls[0]
    headline = "Initiative" if len(rolls) > 1 else f"{name(first.who)} rolls {first.total} for initiative"
    lines = [*said(event.reason if view.shows(first.who) else ""), *(line(roll, view) for roll in rolls)]
    if len(event.order) > len(rolls):
        more = ", …" if len(event.order) > 12 else ""
        lines.append(f"Order: {', '.join(map(name, event.order[:12]))}{more}")
    return Passage(headline, lines)


@tell.register
def _started(event: e.Started, view: View) -> Passage:
    if event.open_table:
        return aside(f"A {event.rules} fight has begun, with no GM. `/encounter gm` claims it.")
    kind = f"{event.rules} contest of {escape(event.contest)}" if event.contest else f"{event.rules} fight"
    headline = f"{escape(event.title)}: a {kind} begins" if event.title else f"A {kind} begins"
    return Passage(
        headline, ["The GM adds foes with `/npc add`. Players join with `/initiative` or `/attack`."]
    )


@tell.register
def _joined(event: e.Joined, view: View) -> Passage:
    if event.in_passing:
        return aside(f"{name(event.who)} joins the fight.")
    who = (
        f"{name(event.who)} to {name(event.also[-1])}"
        if len(event.also) > 3
        else names([event.who, *event.also])
    )
    return Passage(
        f"{who} {'join' if event.also else 'joins'} the fight", _sheet(event.who, event.sheet, view)
    )


@tell.register
def _left(event: e.Left, view: View) -> Passage:
    return Passage(f"{name(event.who)} leaves the fight")


@tell.register
def _edited(event: e.Edited, view: View) -> Passage:
    return Passage(f"{name(event.who)}'s sheet has changed", _sheet(event.who, event.sheet, view))


@tell.register
def _revealed(event: e.Revealed, view: View) -> Passage:
    return Passage(f"{name(event.who)} is revealed", _sheet(event.who, event.sheet, view))


@tell.register
def _automated(event: e.Automated, view: View) -> Passage:
    return Passage(f"{name(event.who)} is {'now' if event.on else 'no longer'} on autopilot")


@tell.register
def _targeted(event: e.Targeted, view: View) -> Passage:
    if event.target is None:
        return Passage(f"{name(event.who)} breaks off")
    lines = [f"{name(event.target)} turns to face them."] if event.returned else []
    return Passage(f"{name(event.who)} engages {name(event.target)}", lines)


@tell.register
def _passed(event: e.Passed, view: View) -> Passage:
    return Passage(f"{name(event.who)}'s turn ends")


@tell.register
def _round_began(event: e.RoundBegan, view: View) -> Passage:
    return aside(f"**Round {event.number}** begins.")


@tell.register
def _lapsed(event: e.Lapsed, view: View) -> Passage:
    return aside(f"{name(event.who)}'s attack lapses.")


@tell.register
def _conditioned(event: e.Conditioned, view: View) -> Passage:
    effect = f"{signed(event.mod)} to rolls, " if event.mod and view.shows(event.who) else "It lasts "
    lasts = f"for {counted(event.rounds, 'round')}" if event.rounds else "until the scene ends"
    return Passage(f"{name(event.who)}: {_condition(event.who, event.name, view)}", [f"{effect}{lasts}."])


@tell.register
def _condition_ended(event: e.ConditionEnded, view: View) -> Passage:
    return aside(f"{name(event.who)} is free of {_condition(event.who, event.name, view)}.")


def _condition(who: e.Who, condition: str, view: View) -> str:
    return escape(condition) if view.shows(who) else "a condition"


@tell.register
def _healed(event: e.Healed, view: View) -> Passage:
    if view.shows(event.who) and not event.helped:
        kind = "" if event.what == "all" else f"{event.what} "
        return Passage(f"{name(event.who)} has no {kind}wounds to heal")
    what = {"minor": "minor wounds", "serious": "one serious wound", "all": "everything"}[event.what]
    return Passage(f"{name(event.who)} is healed of {what}")


@tell.register
def _adjusted(event: e.Adjusted, view: View) -> Passage:
    changes = f": {escape(', '.join(event.changes))}" if view.shows(event.who) else ""
    return Passage(f"{name(event.who)} is set by hand{changes}")


@tell.register
def _light_changed(event: e.LightChanged, view: View) -> Passage:
    return Passage("The light is back to normal" if event.level == "normal" else f"It is now {event.level}")


@tell.register
def _scene_ended(event: e.SceneEnded, view: View) -> Passage:
    return Passage(
        "The scene ends", ["Targets, bonuses and conditions are dropped, and it is round 1 again."]
    )


@tell.register
def _ended(event: e.Ended, view: View) -> Passage:
    if not event.rounds:
        return Passage(
            "The damaged fight is cleared", ["Its characters are free, as they were when they joined."]
        )
    lines = []
    for label, everyone in (("Still standing", event.standing), ("Down", event.fallen)):
        if everyone:
            more = f" and {len(everyone) - 15} more" if len(everyone) > 15 else ""
            lines.append(f"{label}: {', '.join(map(name, everyone[:15]))}{more}")
    return Passage(f"{escape(event.title) or 'The fight'} ends in round {event.rounds}", lines)


@tell.register
def _gm_changed(event: e.GmChanged, view: View) -> Passage:
    return Passage(
        "The GMs have changed", [f"{mention(event.user)} is {'now' if event.is_gm else 'no longer'} one."]
    )


@tell.register
def _house_ruled(event: e.HouseRuled, view: View) -> Passage:
    return Passage(f"House rule: {escape(event.rule)} is now {event.value}")


@tell.register
def _undone(event: e.Undone, view: View) -> Passage:
    what = {
        "answer": "a choice",
        "button": "a move",
        "autopilot": "an automatic step",
        "timeout": "a timeout",
    }
    return Passage(f"Undone: {what.get(event.command, '/' + event.command)}")


@tell.register
def _timed_out(event: e.TimedOut, view: View) -> Passage:
    return Passage(f"Time has run out for {name(event.who)}")


@tell.register
def _reminded(event: e.Reminded, view: View) -> Passage:
    return Passage(f"Still waiting for {name(event.who)}")
