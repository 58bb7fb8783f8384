"""Fudge's ladder: a word for each level, with Fair at 0."""

import re

WORDS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")
_TOP = 3
_LEVELS = {word.lower(): level for level, word in enumerate(WORDS, -_TOP)}
_BEYOND = re.compile(r"(superb)\s*\+\s*([0-9]{1,3})|terrible\s*[-−–—]\s*([0-9]{1,3})")


def ladder_word(level: int) -> str:
    """Name a level. Past either end, count on from the last word: "Superb+1", "Terrible-2"."""
    if level > _TOP:
        return f"Superb+{level - _TOP}"
    if level < -_TOP:
        return f"Terrible-{-_TOP - level}"
    return WORDS[level + _TOP]


def ladder_level(text: str) -> int | None:
    """Read what `ladder_word` writes, in any letter case; None for anything else."""
    text = text.strip().lower()
    if beyond := _BEYOND.fullmatch(text):
        return _TOP + int(beyond[2]) if beyond[1] else -_TOP - int(beyond[3])
    return _LEVELS.get(text)
