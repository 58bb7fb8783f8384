"""Wounds, Favors and numbers handed out rather than rolled for (F7, F11, T10)."""

from msgspec import Struct
from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules import limits, rulings
from bot.rules.fudge.events import FavorGranted, FavorSpent
from bot.rules.fudge.fighter import Fighter
from bot.rules.fudge.modifiers import FudgePlay
from bot.rules.fudge.rewards import deal
from bot.rules.game import NoOptions


class Amount(Struct):
    amount: int = 1


class Adjustment(rulings.Adjustment, kw_only=True):
    checks: int | None = None
    doubles: int | None = None
    favors: int | None = None


def wound(play: FudgePlay, fighter: Fighter, options: Amount) -> None:
    deal(play, fighter, limits.within("Damage", options.amount, 1))


def spend_favor(play: FudgePlay, fighter: Fighter, _: NoOptions) -> None:
    if fighter.heroic:
        raise Refusal(f"{fighter.name} has a heroic move to make already: /attack or /check.")
    if not fighter.sheet.favors:
        raise Refusal(f"{fighter.name} has no Favors to spend. A GM gives them with /favor grant.")
    fighter.sheet.favors -= 1
    fighter.heroic = fighter.down
    play.tell(FavorSpent(fighter.who, fighter.sheet.favors, fighter.heroic))


def grant_favor(play: FudgePlay, fighter: Fighter, options: Amount) -> None:
    total = fighter.sheet.favors + limits.within("amount", options.amount, 1)
    fighter.sheet.favors = limits.within("Favors held", total, 0)
    play.tell(FavorGranted(fighter.who, options.amount, total))


def adjust(play: FudgePlay, fighter: Fighter, change: Adjustment) -> None:
    if change.down is False:
        fighter.set_members([replace(one, down=False) for one in fighter.members])
    if change.checks is not None or change.doubles is not None:
        _set_boxes(fighter, change)
    if change.down:
        fighter.set_members([replace(one, down=True) for one in fighter.members])
    if change.favors is not None:
        fighter.sheet.favors = limits.within("favors", change.favors, 0)
    if change.bonus is not None:
        fighter.stunt = 0
    rulings.adjust(play, fighter, change)


def _set_boxes(fighter: Fighter, change: Adjustment) -> None:
    if not fighter.most_hurt():
        raise Refusal(f"None of {fighter.name} is standing. Add down:False to raise them first.")
    boxes = fighter.most_hurt()[0]
    if change.doubles is not None:
        boxes = replace(boxes, doubles=limits.within("doubles", change.doubles, 0, boxes.size))
    if change.checks is not None:
        boxes = replace(boxes, checks=limits.within("checks", change.checks, 0, boxes.size - boxes.doubles))
    fighter.change_most_hurt([boxes.resized(boxes.size)])
