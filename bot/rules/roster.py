"""Who is in the fight, and whom they are fighting (T3, T4, T11)."""

from typing import Any

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.events import Edited, Ended, Joined, Left, SceneEnded, Targeted
from bot.rules.names import clean_name
from bot.rules.play import Play
from bot.rules.sheets import Sheet
from bot.rules.state import C


def require_unused(play: Play[C], name: str, way_out: str, *, but: C | None = None) -> None:
    if (holder := play.encounter.named(name)) and holder is not but:
        raise Refusal(f"There is already a {holder.name} in this fight. {way_out}")


def _seat(play: Play[C], combatant: C) -> None:
    encounter = play.encounter
    if len(encounter.combatants) >= limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants. Make room with /npc remove.")
    if combatant.down:
        raise Refusal(f"{combatant.name} is still down, and must be healed (/heal) before joining a fight.")
    way_out = "Pick another name." if combatant.is_npc else "Change yours with /character edit rename:."
    require_unused(play, combatant.name, way_out)
    combatant.id = play.new_id()
    combatant.enter(encounter)
    encounter.combatants.append(combatant)


def join(play: Play[C], combatant: C, *, in_passing: bool = False) -> C:
    _seat(play, combatant)
    play.tell(Joined(combatant.who, combatant.sheet.text(), in_passing))
    if not in_passing:
        play.tell(combatant.status())
    return combatant


def add_npcs(play: Play[C], name: str, sheet: Sheet, count: int | None, *, hidden: bool) -> None:
    name = clean_name(name)
    if count is None:
        npcs = [play.game.create(name, sheet)]
    else:
        limits.within("count", count, 1, limits.MEMBERS)
        npcs = play.game.muster(play, name, sheet, count, hidden=hidden)
    for npc in npcs:
        npc.hidden = hidden
        _seat(play, npc)
    play.tell(Joined(npcs[0].who, sheet.text(), also=[npc.who for npc in npcs[1:]]))
    if len(npcs) == 1:
        play.tell(npcs[0].status())


def leave(play: Play[C], combatant: C) -> None:
    play.encounter.combatants.remove(combatant)
    combatant.leave()
    play.tell(Left(combatant.who))


def edit(play: Play[C], combatant: C, sheet: Sheet, name: str | None = None) -> None:
    if name:
        require_unused(play, name, "Pick another name.", but=combatant)
        combatant.name = name
    combatant.refit(sheet)
    play.tell(Edited(combatant.who, combatant.sheet.text()), combatant.status())


def engage(combatant: C, target: C) -> bool:
    """Set a target. Says whether they targeted back."""
    combatant.target = target.id
    if target.target is None:
        target.target = combatant.id
        return True
    return False


def retarget(play: Play[C], combatant: C, target: C | None) -> None:
    play.require_standing(combatant)
    play.require_free(combatant, for_a_ploy=True)
    if target is None:
        combatant.target = None
        play.tell(Targeted(combatant.who, None))
    else:
        play.require_other(combatant, target)
        play.tell(Targeted(combatant.who, target.who, returned=engage(combatant, target)))


def end_scene(play: Play[Any]) -> None:
    encounter = play.encounter
    encounter.prompts, encounter.round = [], 1
    play.tell(SceneEnded())
    for one in encounter.order():
        one.end_scene()
        play.tell(one.status())


def end(play: Play[Any]) -> None:
    encounter = play.encounter
    order = encounter.order()
    standing, fallen = ([one.who for one in order if one.down == down] for down in (False, True))
    play.tell(Ended(encounter.title, encounter.round, standing, fallen))
    encounter.prompts, encounter.combatants = [], []
    for one in order:
        one.leave()
        if not one.is_npc:
            play.tell(one.status())
