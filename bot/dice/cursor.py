"""A place in the text being read, and refusals that point at it."""

import re
import string

from bot.refusal import Refusal

# One character for one, so that a position in the folded text is a position in what was typed.
_FOLD = str.maketrans(
    dict(zip(string.ascii_uppercase, string.ascii_lowercase, strict=True))
    | dict.fromkeys("−–—‐‑‒―﹣－➖", "-")
    | dict.fromkeys("×✕✖∗⋅＊", "*")
    | dict.fromkeys("＋➕", "+")
    | dict.fromkeys("÷➗", "/")
    | dict.fromkeys("\t\n\r\u00a0\u2009\u200b\u202f\u3000\ufe0f", " ")
)
_WORD = re.compile(r"\S{1,20}")

END = "\n"  # folding leaves no other line break, so looking at the next character needs no bounds check
RELATION = r"(?:[<>]=?|[=≥≤])"
DIE = r"d *(?:[0-9]|%|f)"
NAME = re.compile(r"[^\W\d_]\w*")


def plain_relation(relation: str) -> str:
    return {"≥": ">=", "≤": "<="}.get(relation, relation)


class Cursor:
    """`text` is `typed` in lower case, with a phone's signs made plain and `END` after it."""

    __slots__ = ("at", "text", "typed")

    def __init__(self, typed: str) -> None:
        self.typed = typed
        plain = typed.isascii() and typed.isprintable()
        self.text = (typed.lower() if plain else typed.translate(_FOLD)) + END
        self.at = 0

    def peek(self) -> str:
        """Move past spaces and give the next character."""
        while (char := self.text[self.at]) == " ":
            self.at += 1
        return char

    def refuse(self, advice: str, at: int | None = None) -> Refusal:
        at = self.at if at is None else at
        word = _WORD.match(self.typed, at)
        where = f"“{word[0]}”" if word else "the end"
        return Refusal(f"I can't read {where} at position {at + 1}. {advice}")
