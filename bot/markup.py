"""Keeps users' text as text in Discord's Markdown."""

import re

_SPECIAL = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )|:(?=//)", re.MULTILINE)
_EVERYONE = re.compile(r"@(?=everyone|here)")


def escape(text: str) -> str:
    """Disarm formatting, links, mentions and custom emoji."""
    if text.replace(" ", "").isalnum():
        return text
    return _EVERYONE.sub("@\u200b", _SPECIAL.sub(r"\\\g<0>", text))


def signed(number: int) -> str:
    """Write a modifier with a real minus sign, which is easier to see on a phone."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def plain_number(number: int) -> str:
    return str(number) if number >= 0 else signed(number)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
