"""How much of everything there may be."""

from bot.refusal import Refusal

COMBATANTS = 60
MEMBERS = 50
NAME = 40
DESCRIPTION = 300
SHEET = 1500
NUMBER = 99
CONDITIONS = 20
CHARACTERS = 100
BESTIARY = 500
UNDO = 100


def within(what: str, number: int, low: int = -NUMBER, high: int = NUMBER) -> int:
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low} to {high}, not {number}.")
    return number


def short_enough(what: str, text: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(f"{what} can be at most {limit:,} characters, and that is {len(text):,}. Shorten it.")
    return text
