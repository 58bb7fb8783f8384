"""Reads what may follow dice: keep, drop, explode, reroll, successes."""

import re

from bot.dice.cursor import RELATION, Cursor, plain_relation
from bot.dice.tree import Dice, Keep

STARTS = frozenset("kdaert!<>=≥≤")

_NEXT = r"(?![^\W\d_])"  # not the start of a longer word, such as "disarm"
_TEST = rf"(?P<relation>{RELATION}) *(?P<bound>-?[0-9]+)"
_SUFFIX = re.compile(
    rf"""(?P<keep>k[hl]?|d[hl]?)\ *(?P<count>[0-9]+)
    | (?P<best>k[hl]|d[hl]){_NEXT}
    | (?P<edge>adv(?:antage)?|dis(?:advantage)?){_NEXT}
    | (?P<step>!|(?:ro|rr|r|t)(?=\ *(?:{RELATION}|-?[0-9]))|e{_NEXT}|(?={RELATION}\ *-?[0-9]))""",
    re.VERBOSE,
)
_FACES = re.compile(rf" *{_TEST}| *(?P<face>-?[0-9]+)")
_EXPLODING_FACES = re.compile(rf" *{_TEST}|(?P<face>[0-9]+)")  # "d6!-1" subtracts one
_BANG_COMMENT = re.compile(r"! +[^ \n<>=≥≤+*/);\[-]")
GOAL = re.compile(rf"{_TEST}(?![0-9]| *[-+*/)<>=≥≤\[])")
_SPACED_GOAL = re.compile(rf" +{GOAL.pattern}")


def read_suffixes(cursor: Cursor, dice: Dice, goals: bool) -> None:
    """Add every suffix at the cursor to `dice`. With `goals`, leave a last comparison after a space."""
    text = cursor.text
    while cursor.peek() in STARTS:
        start = cursor.at
        if text[start - 1] == " " and (
            _BANG_COMMENT.match(text, start) or (goals and GOAL.match(text, start))
        ):
            return
        match = _SUFFIX.match(text, start)
        if not match:
            return
        cursor.at = match.end()
        if match.lastgroup == "step":
            _read_step(cursor, dice, match["step"], start, goals)
        else:
            _set_keep(cursor, dice, match)
        dice.text += text[start : cursor.at].replace(" ", "")


def _set_keep(cursor: Cursor, dice: Dice, match: re.Match[str]) -> None:
    start = match.start()
    if dice.keep:
        raise cursor.refuse("Dice take only one keep or drop.", start)
    if edge := match["edge"]:
        if dice.count != 1:
            raise cursor.refuse("adv and dis go after a single die. For more, keep some: 3d20kh1.", start)
        dice.count = 2
        dice.keep = Keep(1, edge[0] == "a", False)
        return
    word, count = match["keep"] or match["best"], int(match["count"] or 1)
    drop = word[0] == "d"
    most = dice.count - drop
    if not 1 <= count <= most:
        verb = "drop" if drop else "keep"
        advice = f"Of these dice you can {verb} 1 to {most}." if most else "That would drop the only die."
        raise cursor.refuse(advice + (" To add a die, put + before it." if word == "d" else ""), start)
    dice.keep = Keep(count, word in ("k", "kh", "dh"), drop)


def _read_step(cursor: Cursor, dice: Dice, step: str, start: int, goals: bool) -> None:
    explodes = step in ("!", "e")
    match = (_EXPLODING_FACES if explodes else _FACES).match(cursor.text, cursor.at)
    if step == "e":  # "e 6" can only be a face, whereas "! 6" may begin a comment
        spaced = _FACES.match(cursor.text, cursor.at)
        match = match or (spaced if spaced and "-" not in spaced[0] else None)
    if explodes and goals and _SPACED_GOAL.match(cursor.text, cursor.at):
        match = None  # "8d6! >= 30" asks about the total
    if match:
        cursor.at = match.end()
        relation = plain_relation(match["relation"] or (">=" if step == "t" else "="))
        faces = _matching(dice.faces, relation, int(match["bound"] or match["face"]))
    else:
        faces = dice.faces[-1:]
    if step == "r":
        test = cursor.text[start + 1 : cursor.at].replace(" ", "")
        raise cursor.refuse(f"Bots differ on r. Do you mean ro{test} (once) or rr{test} (repeatedly)?", start)
    if not faces:
        span = f"Each die is tested by itself, and these show only {dice.faces[0]} to {dice.faces[-1]}."
        raise cursor.refuse(span, start)
    if explodes:
        if dice.explode:
            raise cursor.refuse("Dice take only one explosion rule, such as ! or !>=5.", start)
        dice.explode = faces
    elif step in ("ro", "rr"):
        if dice.reroll:
            raise cursor.refuse("Dice take only one reroll rule, such as ro1 or ro<3.", start)
        dice.reroll, dice.reroll_once = faces, step == "ro"
    else:
        if dice.success:
            raise cursor.refuse("Dice take only one test for successes.", start)
        dice.success = faces
    if _endless(dice):
        raise cursor.refuse("These dice would never stop: leave a face that ends the roll.", start)


def _matching(faces: range, relation: str, bound: int) -> range:
    low, high = faces.start, faces.stop
    if relation[0] != "<":
        low = max(low, bound + (relation == ">"))
    if relation[0] != ">":
        high = min(high, bound + (relation != "<"))
    return range(low, high)


def _endless(dice: Dice) -> bool:
    explode, reroll = dice.explode or (), () if dice.reroll_once else dice.reroll or ()
    covered = len(explode) + len(reroll)
    if explode and reroll:
        covered -= max(0, min(explode[-1], reroll[-1]) - max(explode[0], reroll[0]) + 1)
    return covered == len(dice.faces)
