"""Wounds and numbers handed out rather than rolled for (P11, T10)."""

import re

from msgspec import Struct

from bot.refusal import Refusal
from bot.rules import limits, rulings
from bot.rules.names import quoted
from bot.rules.pyrates import damage
from bot.rules.pyrates.events import Gun, Wounded
from bot.rules.pyrates.pirate import Pirate, PyratesPlay
from bot.rules.pyrates.tables import BOXES, KO, WOUND_KEYS, WOUNDS
from bot.rules.pyrates.wounds import Wound, worst_row


class Injury(Struct):
    amount: int | None = None
    level: str | None = None


class Adjustment(rulings.Adjustment, kw_only=True):
    loaded: int | None = None
    wounds: str | None = None


def wound(play: PyratesPlay, pirate: Pirate, options: Injury) -> None:
    if options.amount is None:
        level = WOUND_KEYS.index(str(options.level))
    elif options.level is None:
        level = damage.level_of(play, limits.within("Damage", options.amount, 1))
    else:
        raise Refusal("Give an amount of damage or a wound level, not both.")
    damage.mark(play, pirate, Wounded(pirate.who, level, None, options.amount))
    damage.take_stock(play, [pirate])


def adjust(play: PyratesPlay, pirate: Pirate, change: Adjustment) -> None:
    if change.loaded is not None:
        limits.within("loaded", change.loaded, 0, len(pirate.guns))
        pirate.guns = [Gun(gun.name, loaded=place < change.loaded) for place, gun in enumerate(pirate.guns)]
    if change.wounds is not None:
        pirate.wounds = _read_track(change.wounds)
        pirate.ease_pain()
        pirate.down = pirate.down or worst_row(pirate.wounds) == KO
    if change.down is not None:
        pirate.down = change.down
    rulings.adjust(play, pirate, change)


def _read_track(text: str) -> list[Wound]:
    counts = re.split(r"[\s,;/]+", text.strip())
    if len(counts) != len(BOXES) or not all(re.fullmatch("[0-9]{1,3}", count) for count in counts):
        raise Refusal(
            f"wounds takes five counts from Scratch to K.O., such as 2,1,0,0,0, not {quoted(text)}."
        )
    return [
        Wound(row, row)
        for row, count in enumerate(counts)
        for _ in range(limits.within(f"{WOUNDS[row]} boxes", int(count), 0, BOXES[row]))
    ]
