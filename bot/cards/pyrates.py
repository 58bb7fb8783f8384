"""Wording for Pyrates."""

from itertools import groupby

from bot.cards import shared
from bot.cards.passage import Passage, View, health_word, name, names, said, sum_line, tell, terms_text, track
from bot.markup import escape, signed
from bot.rules.events import Roll, Who, total_of
from bot.rules.pyrates import events as e
from bot.rules.pyrates.tables import BAD_FAILURE, BOXES, MISFIRE_UNDER, STYLE, SUCCESS, SUPERB, WOUNDS


def _line(roll: Roll, view: View, *, failed: bool = False) -> str:
    note = " ⚠️\xa0bad failure" if failed and roll.total <= BAD_FAILURE else ""
    return sum_line(roll, view, f"`{''.join(f'[{die}]' for die in roll.dice)}` {sum(roll.dice)}", note)


def _gun(gun: e.Gun) -> str:
    return "loaded" if gun.loaded else f"loading\xa0({gun.progress} done)" if gun.progress else "empty"


@track.register
def _track(status: e.PirateStatus, *, brief: bool = False) -> str:
    rows = " ".join(
        "■" * marked + "□" * (size - marked) for marked, size in zip(status.wounds, BOXES, strict=True)
    )
    words = [f"{marked}\xa0{wound}" for marked, wound in zip(status.wounds, WOUNDS, strict=True) if marked]
    state = "**down**" if status.down else "" if brief else ", ".join(words) or "unhurt"
    parts = [f"`{rows.replace(' ', chr(0xA0))}` {state}".strip()]
    if status.penalty:
        parts[0] += f" ({signed(status.penalty)})"
    if status.bonus:
        parts.append(f"stunt\xa0{signed(status.bonus)}")
    if brief:
        return " · ".join(
            parts + ([f"{sum(gun.loaded for gun in status.guns)} loaded"] if status.guns else [])
        )
    if status.coming != status.penalty and not status.down:
        parts.append(f"{signed(status.coming)} after a pause")
    if status.level:
        parts.append(f"defends at\xa0{signed(status.level)}")
    for (gun, state), same in groupby((gun.name, _gun(gun)) for gun in status.guns):
        count = len(list(same))
        parts.append(f"{gun}\xa0{state}" if count == 1 else f"{count}\xa0{gun}s\xa0{state}")
    return " · ".join(parts)


@health_word.register
def _health_word(status: e.PirateStatus) -> str:
    if status.down:
        return "down"
    return "wounded" if any(status.wounds[1:]) else "scratched" if status.wounds[0] else "unhurt"


@tell.register
def _initiative(event: e.PyratesInitiative, view: View) -> Passage:
    return shared.initiative(event, view, _line)


@tell.register
def _planned(event: e.Planned, view: View) -> Passage:
    lines = []
    for step, action in enumerate(event.actions):
        text = f"{escape(action)} ({signed(-step) if step else 'no penalty'})"
        if step < event.tried:
            lines.append(f"✗ {text}: failed" if event.failed and step == event.tried - 1 else f"✓ {text}")
        elif event.failed:
            lines.append(f"· ~~{text}~~")
        else:
            lines.append(f"▸ **{text}**" if step == event.tried else f"· {text}")
    if not event.tried:
        return Passage(f"{name(event.who)} announces a plan", [*lines, "A failure ends the turn."])
    return Passage(lines=[f"{name(event.who)}'s plan:", *lines])


@tell.register
def _unrolled(event: e.Unrolled, view: View) -> Passage:
    return Passage(f"{name(event.who)} needs no roll to {escape(event.action)}")


@tell.register
def _deferred(event: e.Deferred, view: View) -> Passage:
    return Passage(
        f"{name(event.who)} chooses to defend first", [f"Their turn comes after {name(event.until)}'s."]
    )


@tell.register
def _attempted(event: e.Attempted, view: View) -> Passage:
    total = event.roll.total
    if event.success:
        verdict = "succeeds" + (" superbly" if total >= SUPERB else " with style" if total >= STYLE else "")
    else:
        verdict = "fails badly" if total <= BAD_FAILURE else "fails"
    who = name(event.roll.who) + ("" if event.description is None else "'s stunt")
    worth = (
        f": {signed(event.bonus)} on the next attack" if event.bonus and view.shows(event.roll.who) else ""
    )
    hurdle = (
        _line(event.against, view, failed=event.success)
        if event.against
        else f"Difficulty: {event.difficulty}"
    )
    lines = [
        *said(event.description or event.reason),
        _line(event.roll, view, failed=not event.success),
        hurdle,
    ]
    return Passage(f"{who} {verdict}{worth}", lines)


def _weapon(who: Who, weapon: str, clubbed: str | None, view: View) -> list[str]:
    if not view.shows(who):
        return []
    if clubbed:
        return [f"The {'empty pistol' if clubbed == 'pistol' else clubbed} is swung as a club."]
    return ["The pistol is fired at close quarters."] if weapon == "pistol" else []


@tell.register
def _swung(event: e.Swung, view: View) -> Passage:
    how = f"sweeps {event.sweep} at" if event.sweep else "attacks"
    whom = names(event.at) if len(event.at) <= 6 else f"{len(event.at)} opponents"
    return Passage(f"{name(event.who)} {how} {whom}", _weapon(event.who, event.weapon, event.clubbed, view))


@tell.register
def _braced(event: e.Braced, view: View) -> Passage:
    skill = f" with {escape(event.skill)}" if view.shows(event.who) else ""
    return Passage(f"{name(event.who)} will defend{skill}", ["The dice are rolled when all have answered."])


@tell.register
def _struck(event: e.Struck, view: View) -> Passage:
    who, everyone = name(event.attack.who), [roll.who for roll in event.defences]
    success = len(event.beaten) == len(everyone) if event.sweep else bool(event.beaten)
    lines = [_line(event.attack, view, failed=not success)]
    lines += [_line(roll, view, failed=roll.who in event.beaten) for roll in event.defences]
    lines += _weapon(event.attack.who, event.weapon, event.clubbed, view)
    if event.sweep:
        start = "first" if event.sweep == "left" else "last"
        lines.append(f"Left to right: {', '.join(map(name, everyone))}. The blow starts with the {start}.")
        stopped = names([one for one in everyone if one not in event.beaten][:5])
        return Passage(
            f"{who}'s sweep " + ("cuts through them all" if success else f"is stopped by {stopped}"), lines
        )
    if len(event.beaten) > 1:
        return Passage(f"{who} gets past {len(event.beaten)} of them", lines)
    return Passage(f"{who} hits {name(event.beaten[0])}" if success else f"{who}'s attack is blocked", lines)


def _firearm(who: Who, gun: str, view: View) -> str:
    return f"{name(who)}'s {gun if view.shows(who) else 'gun'}"


@tell.register
def _misfired(event: e.Misfired, view: View) -> Passage:
    why = f"A total under {MISFIRE_UNDER} is a misfire."
    if event.powder:
        why = f"{event.powder.capitalize()} powder misfires on {event.limit} or less."
    lines = [_line(event.roll, view, failed=not event.powder), f"{why} The shot is spent."]
    return Passage(f"{_firearm(event.roll.who, event.gun, view)} misfires", lines)


@tell.register
def _powder_held(event: e.PowderHeld, view: View) -> Passage:
    line = f"{_line(event.roll, view)}: over {event.limit}, so the {event.powder} powder catches."
    return Passage(lines=[line], prelude=True)


@tell.register
def _shot(event: e.Shot, view: View) -> Passage:
    base, *added = event.terms
    built = f"{base.value} · {terms_text(added)} =\xa0" if added else ""
    lines = [
        _line(event.roll, view, failed=not event.on_target),
        f"Difficulty: {built}**{event.difficulty}**",
    ]
    gun, target = _firearm(event.roll.who, event.gun, view), name(event.target)
    if event.on_target:
        return Passage(f"{gun} is dead on {target}", lines, prelude=True)
    return Passage(f"{gun} misses {target}", lines)


@tell.register
def _dodged(event: e.Dodged, view: View) -> Passage:
    shooter, target = name(event.shooter), name(event.target)
    lines = (
        [f"{_line(event.roll, view, failed=event.hit)} against {event.total}"]
        if event.roll
        else ["No defence."]
    )
    return Passage(f"{shooter} shoots {target}" if event.hit else f"{target} dodges {shooter}'s shot", lines)


@tell.register
def _wounded(event: e.Wounded, view: View) -> Passage:
    who, falls = name(event.who), ", and goes down" if event.felled else ""
    if not view.shows(event.who):
        return Passage(f"{who} is hit{falls}")
    lines = []
    if event.by and view.shows(event.by):
        floor = " (the least there is)" if event.damage != total_of(event.terms) else ""
        lines.append(f"Damage: {terms_text(event.terms)} =\xa0**{event.damage}**{floor}")
    elif event.damage and not event.by:
        lines.append(f"Damage: **{event.damage}**")
    if event.row != event.dealt_as:
        moved = (
            "there is no box left to mark" if event.row is None else f"it is marked as {WOUNDS[event.row]}"
        )
        lines.append(f"That row is full, so {moved}.")
    wound = ("takes a Scratch", "is Hurt", "is Very Hurt", "is Incapacitated", "is knocked out")[
        event.dealt_as
    ]
    return Passage(f"{who} {wound}{falls}", lines)


@tell.register
def _health_rolled(event: e.HealthRolled, view: View) -> Passage:
    verdict = "stays conscious" if event.success else "passes out"
    line = f"{_line(event.roll, view, failed=not event.success)} against {SUCCESS}"
    return Passage(f"{name(event.roll.who)} {verdict}", [line])


@tell.register
def _reloaded(event: e.Reloaded, view: View) -> Passage:
    if not view.shows(event.who):
        return Passage(f"{name(event.who)} is reloading")
    if event.progress == event.needed:
        return Passage(f"{name(event.who)}'s {event.gun} is loaded")
    return Passage(f"{name(event.who)} loads a {event.gun}: turn {event.progress} of {event.needed}")
