"""Tells words from notation: comments, labels and the names of macros."""

import re
import unicodedata
from collections.abc import Container

from bot.dice import limits
from bot.dice.cursor import DIE, END, NAME, RELATION, Cursor
from bot.refusal import Refusal

_DICE = r"x?[0-9]*d(?:[0-9]+|%|f\b)"
_SUFFIX = r"(?:k[hl]?|d[hl]|r[or]?|[etx])[0-9]+|(?:k[hl]|d[hl]|r[or]|adv|dis)\b(?!-[a-z])"
_NOTATION = re.compile(rf"(?<![\w'’])(?:{_DICE}|{_SUFFIX})|\+ *\w|(?:[+*/]|(?<!\w)-|{RELATION}) *\(?[0-9]")
# Straight after a roll, be stricter: "mi2", "x 3" or "k" is likelier another bot's suffix than a remark.
_FOREIGN = re.compile(
    r"(?:[a-z]{1,3}[0-9]|(?:[b-hj-z]|ie|m[ia]|min|max) +[0-9]|(?:[dkrtx]|(?:dis)?advantage)\b(?![-'’]))"
)
_PROSE = re.compile(r"""[("'“‘«¿¡@:]?[^\W\d_]|<[@#:a]|[0-9]+(?:st|nd|rd|th)\b""")
_ROLL_START = re.compile(rf" *(?:[-+(0-9\n]|{DIE}|({NAME.pattern}))")
_RESERVED = re.compile(rf"{DIE}|{_DICE}|{_SUFFIX}|(?:[dekrtx]|(?:dis)?advantage)$")

_UNKNOWN = "Suffixes are k, kh, kl, d, dl, dh, adv, dis, !, e, ro, rr, t and >=. A comment goes after #."


def macro_name(name: str) -> str:
    """Give the form in which a macro's name is stored and looked up, or refuse the name."""
    name = fold_name(name.strip())
    if len(name) > limits.NAME:
        raise Refusal(f"A macro's name can have at most {limits.NAME} characters.")
    if not NAME.fullmatch(name):
        raise Refusal("A macro's name is one word of letters, digits and _, starting with a letter.")
    if _RESERVED.match(name):
        raise Refusal(f"“{name}” could be read as dice notation. Choose another name, such as my_{name}.")
    return name


def fold_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def read_label(cursor: Cursor) -> str:
    """Read the `[label]` that the cursor is on."""
    start = cursor.at
    end = cursor.text.find("]", start)
    if end < 0:
        raise cursor.refuse("This label needs a closing ].")
    cursor.at = end + 1
    return " ".join(cursor.typed[start + 1 : end].split())


def read_comment(cursor: Cursor, macros: Container[str]) -> str:
    """Read what is left of a roll as its comment, unless it could have been meant as notation."""
    text, start = cursor.text, cursor.at
    end = _comment_end(text, start, macros)
    spaced = text[start - 1] == " "
    if text[start] == "#":
        cursor.at += 1
    elif spaced and text[start : start + 2] in ("! ", "!" + END):
        cursor.at += 1
        cursor.peek()
        if re.match(_SUFFIX, text[cursor.at :]):
            raise cursor.refuse("To explode, put ! straight after the dice. A comment goes after #.")
    elif not spaced or _FOREIGN.match(text, start) or not _is_prose(text, start):
        raise cursor.refuse(_advice(text, start, _UNKNOWN))
    elif stray := _NOTATION.search(text, start, end):
        advice = "It looks like notation: move it before the words, or put # before a comment."
        raise cursor.refuse(_advice(text, stray.start(), advice), stray.start())
    comment = cursor.typed[cursor.at : end]
    cursor.at = end
    return " ".join(comment.split())


def _is_prose(text: str, at: int) -> bool:
    return bool(_PROSE.match(text, at)) or unicodedata.category(text[at]) == "So"


def _comment_end(text: str, at: int, macros: Container[str]) -> int:
    """A semicolon ends a comment only if a roll follows it."""
    while (at := text.find(";", at) + 1) > 0:
        match = _ROLL_START.match(text, at)
        if match and (match[1] is None or fold_name(match[1]) in macros):
            return at - 1
    return len(text) - 1


def _advice(text: str, at: int, otherwise: str) -> str:
    if text.startswith(("adv", "dis"), at):
        return "adv and dis go straight after a single die: 1d20adv + 5."
    if text[at] in "<>=≥≤":
        return "A comparison counts successes, straight after dice: 6d10>=7. In /odds, one may end the roll."
    if text[at] in "0123456789(":
        return "Put + - * or / between terms, ; between rolls, or # before a comment."
    return {
        ")": "This bracket was never opened.",
        "x": "Multiply with *, or repeat with a number in front: 3x 2d6.",
        ".": "Only whole numbers can be used.",
        ",": "Put ; between rolls, and no commas in numbers.",
    }.get(text[at], otherwise)
