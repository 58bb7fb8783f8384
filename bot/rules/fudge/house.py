"""Fudge's house rules."""

from bot.rules.house import HouseRule

BONUS_CAP = HouseRule("bonus_cap", 4, "the most that a won bonus can be")
FREE_STUNTS = HouseRule("free_stunts", 1, "stunts without setup that a player has each scene")
