"""Reading back: a fight's log, and the fights on a server."""

from dataclasses import dataclass, replace

from bot.refusal import Refusal
from bot.rules.events import Event, Undone
from bot.service.action import NoFight
from bot.service.caller import Caller
from bot.service.documents import Damaged, read_events
from bot.service.service import Service
from bot.service.sitting import Sitting
from bot.service.waits import waits_in
from bot.storage.channels import Line


@dataclass(slots=True)
class Record:
    line: Line
    events: list[Event] | None
    """None if they cannot be read."""
    undone: bool = False


def records_of(lines: list[Line]) -> list[Record]:
    records = {}
    for line in lines:
        try:
            records[line.version] = Record(line, read_events(line.events))
        except (ValueError, TypeError):
            records[line.version] = Record(line, None)
        for event in records[line.version].events or ():
            if isinstance(event, Undone) and event.version in records:
                records[event.version].undone = True
    return list(records.values())


def sees_secrets(sitting: Sitting) -> bool:
    """Never at an open table, whose log can still hold what a GM added before undoing their claim."""
    fight = sitting.table.latest
    return fight is not None and sitting.caller.user in fight.gms


async def latest_lines(sitting: Sitting) -> list[Line]:
    fight = sitting.table.latest
    if fight is None:
        raise Refusal("No fight has been played in this channel yet. Start one with /encounter start.")
    return await sitting.store.channels.lines(sitting.caller.channel, fight.id)


async def details(sitting: Sitting, versions: range) -> list[Event]:
    """A card's events again, for the GM of the fight that they belong to."""
    fight = sitting.table.latest
    if fight is None or not sees_secrets(sitting):
        raise Refusal("The details are for this fight's GM alone.")
    lines = await sitting.store.channels.lines(sitting.caller.channel, fight.id, versions)
    if not lines:
        raise Refusal("That card is from an earlier fight, whose details are no longer on offer.")
    return [event for record in records_of(lines) for event in record.events or ()]


@dataclass(slots=True)
class Listed:
    channel: int
    title: str
    state: str
    waits_for_caller: bool


async def fights_for(service: Service, caller: Caller) -> list[Listed]:
    """Those that the caller runs, or that wait for them."""
    fights = []
    for heading in await service.store.channels.in_guild(caller.guild):
        if not heading.fighting:
            continue
        try:
            play = (await service.look(replace(caller, channel=heading.channel_id))).play
        except Damaged:
            if caller.user in heading.gms:
                fights.append(Listed(heading.channel_id, "", "damaged: /encounter end clears it", False))
            continue
        except NoFight:
            continue
        encounter = play.encounter
        mine = [wait.combatant for wait in waits_in(encounter) if caller.user in wait.users(encounter)]
        mine += [one for one in play.could_act() if one.owner == caller.user]
        if mine or caller.user in encounter.gms:
            state = f"{play.game.title}, round {encounter.round}"
            fights.append(Listed(heading.channel_id, encounter.title, state, bool(mine)))
    return sorted(fights, key=lambda fight: not fight.waits_for_caller)
