"""Fuzz the dice parser, roller and renderer. Needs atheris: see docs/dice.md.

Any text must give a result within the limits, or a refusal. Arguments go to libFuzzer.
"""

import random
import sys

import atheris

with atheris.instrument_imports(include=["bot"]):
    from bot.dice import limits
    from bot.dice.parser import parse
    from bot.dice.render import render
    from bot.dice.roller import roll_all
    from bot.refusal import Refusal

MACROS = {"sneak": "3d6", "stats": "6x 4d6kh3 # stats", "loop": "1 + loop", "big": "sneak*sneak+4dF"}
# Coverage cannot see inside a regular expression, so bytes stand for whole tokens as well as for text.
TOKENS = [
    *"0123456789 +-*/()[];#!<>=dkxet%−×≥",
    *("d6", "4dF", "2d20", "1000", "kh", "kl", "dh", "dl", "ro", "rr", "adv", "dis", " ! ", " hit", " >= "),
    *MACROS,
]
BUDGET = 500


def try_one(data: bytes) -> None:
    mode, body = data[0] if data else 0, data[1:]
    text = body.decode(errors="replace") if mode & 1 else "".join(TOKENS[b % len(TOKENS)] for b in body)
    generator = random.Random(mode)
    rolled = 0

    def die(sides: int) -> int:
        nonlocal rolled
        rolled += 1
        assert rolled <= limits.DICE and 1 <= sides <= limits.SIDES
        return sides if mode & 2 else generator.randint(1, sides)

    try:
        results = roll_all(parse(text, MACROS, goals=bool(mode & 4)), die)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < BUDGET
    else:
        assert 1 <= len(results) <= limits.ROLLS
        assert len(render(results, BUDGET)) <= BUDGET


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()
