"""Wording for Fudge."""

from itertools import groupby

from bot.cards import shared
from bot.cards.passage import Passage, View, aside, health_word, name, said, sum_line, tell, track
from bot.dice.ladder import ladder_word
from bot.dice.render import fudge_faces
from bot.markup import counted, signed
from bot.rules.events import Roll
from bot.rules.fudge import events as e
from bot.rules.fudge.wounds import Boxes

STANCES = {
    "normal": "No change to the roll or the reward",
    "aggressive": "−1 to the roll, +1 to the reward",
    "defensive": "+1 to the roll, −1 to the reward",
}


def _line(roll: Roll, view: View) -> str:
    dice = f"{fudge_faces(roll.dice)} {signed(sum(roll.dice))}"
    return sum_line(roll, view, dice, f"\xa0({ladder_word(roll.total)})")


def _boxes(boxes: Boxes) -> str:
    return "🟥" * boxes.doubles + "🟨" * boxes.checks + "⬜" * boxes.open


def _in_words(boxes: Boxes) -> str:
    words = [f"{boxes.doubles} serious"] if boxes.doubles else []
    return ", ".join(words + ([counted(boxes.checks, "scrape")] if boxes.checks else [])) or "unhurt"


@track.register
def _track(status: e.FudgeStatus, *, brief: bool = False) -> str:
    standing = [one for one in status.members if not one.down]
    if not status.group:
        state = "**down**" if status.down else "" if brief else _in_words(status.members[0])
        parts = [f"{_boxes(status.members[0])} {state}".strip()]
    elif not standing:
        parts = ["**all down**"]
    else:
        parts = [f"{len(standing)} of {len(status.members)} standing"]
        kinds = [] if brief else [(boxes, len(list(same))) for boxes, same in groupby(standing)]
        parts += [f"{count}×\xa0{_boxes(boxes)}" for boxes, count in kinds[:6]]
    if status.penalty:
        parts[0] += f" ({signed(status.penalty)})"
    if status.bonus:
        parts.append(f"bonus\xa0{signed(status.bonus)}")
    if status.stance != "normal" and not brief:
        parts.append(status.stance)
    if status.favors and not brief:
        parts.append(counted(status.favors, "Favor"))
    return " · ".join(parts)


@health_word.register
def _health_word(status: e.FudgeStatus) -> str:
    if status.down:
        return "down"
    if any(one.doubles or one.down for one in status.members):
        return "wounded"
    return "scratched" if any(one.checks for one in status.members) else "unhurt"


@tell.register
def _initiative(event: e.FudgeInitiative, view: View) -> Passage:
    return shared.initiative(event, view, _line)


@tell.register
def _mustered(event: e.Mustered, view: View) -> Passage:
    if not view.shows(event.who):
        return aside("They fight as one group.")
    boxes = "1 box" if event.boxes == 1 else f"{event.boxes} boxes"
    fall = (
        "As mooks, each drops as soon as it has no open box."
        if event.mook
        else "No single blow fells a fresh one; a `mook` would drop as soon as it had no open box."
    )
    return aside(f"They roll as one, with {boxes} each. {fall}")


@tell.register
def _challenged(event: e.Challenged, view: View) -> Passage:
    return Passage(f"{name(event.attacker)} attacks {name(event.defender)}")


@tell.register
def _exchanged(event: e.Exchanged, view: View) -> Passage:
    lines = [_line(event.attack, view), _line(event.defence, view)]
    winner, loser = event.attack.who, event.defence.who
    if event.margin < 0:
        winner, loser = loser, winner
    if event.heroic:
        lines.append(f"A heroic move: {name(event.attack.who)} stays down.")
    if not event.margin:
        return Passage(f"{name(winner)} and {name(loser)} tie", [*lines, "Nobody gains anything."])
    if winner in event.holding_off:
        note = f"{name(winner)} was only holding off, and gains nothing."
        return Passage(f"{name(winner)} holds off {name(loser)}", [*lines, note])
    return Passage(f"{name(winner)} beats {name(loser)} by {abs(event.margin)}", lines)


@tell.register
def _damaged(event: e.Damaged, view: View) -> Passage:
    who = name(event.who)
    if not view.shows(event.who):
        return Passage(f"{who} is hit")
    if event.hit > 1:
        takes = f"{event.hit} of {who} take {event.damage} damage each"
        return Passage(takes + (f", felling {event.felled}" if event.felled else ""))
    who = f"One of {who}" if event.group else who
    result = " and goes down" if event.felled else ": a serious wound" if event.doubled else ""
    return Passage(f"{who} takes {event.damage} damage{result}")


@tell.register
def _bonus_taken(event: e.BonusTaken, view: View) -> Passage:
    bonus = signed(event.bonus) if view.shows(event.who) else "a bonus"
    return Passage(f"{name(event.who)} presses the advantage: {bonus} on the next strike")


@tell.register
def _nothing_gained(event: e.NothingGained, view: View) -> Passage:
    why = "A defensive stance leaves" if view.shows(event.who) else "That leaves"
    return Passage(lines=[f"{why} {name(event.who)} no reward."])


@tell.register
def _stance_taken(event: e.StanceTaken, view: View) -> Passage:
    if not view.shows(event.who):
        return Passage(f"{name(event.who)} takes a stance")
    spread = [f"Aiming to damage {event.spread}, at {signed(1 - event.spread)}."] if event.spread > 1 else []
    return Passage(
        f"{name(event.who)}'s stance is {event.stance}", [f"{STANCES[event.stance]}, this round.", *spread]
    )


def _attempt(event: e.Tried, view: View) -> list[str]:
    hurdle = (
        _line(event.against, view) if event.against else f"Difficulty: {ladder_word(event.difficulty or 0)}"
    )
    return [_line(event.roll, view), hurdle]


@tell.register
def _tried(event: e.Tried, view: View) -> Passage:
    headline = (
        f"{name(event.roll.who)} {'succeeds' if event.success else 'fails'}: {ladder_word(event.roll.total)}"
    )
    return Passage(headline, said(event.reason) + _attempt(event, view))


@tell.register
def _stunted(event: e.Stunted, view: View) -> Passage:
    worth = f": {signed(event.value)} on the next strike" if view.shows(event.who) else ""
    lines = said(event.description) + (_attempt(event.tried, view) if event.tried else [])
    if event.setup:
        lines.append("Setting it up takes this round's action.")
    return Passage(f"{name(event.who)}'s stunt " + (f"comes off{worth}" if event.value else "fails"), lines)


@tell.register
def _favor_spent(event: e.FavorSpent, view: View) -> Passage:
    left = f" ({event.left} left)" if view.shows(event.who) else ""
    effect = (
        "Their next `/attack` or `/check` is a heroic move." if event.heroic else "The GM says what it buys."
    )
    return Passage(f"{name(event.who)} spends a Favor{left}", [effect])


@tell.register
def _favor_granted(event: e.FavorGranted, view: View) -> Passage:
    total = f", and now has {event.total}" if view.shows(event.who) else ""
    return Passage(f"{name(event.who)} gains {counted(event.amount, 'Favor')}{total}")
