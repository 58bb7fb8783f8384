"""Writes chances without rounding doubt away."""

import math


def percent(chance: float) -> str:
    """One decimal. Only exactly 0 is "0.0%", and only exactly 1 is "100.0%"."""
    tenths = math.floor(chance * 1000 + 0.5 + 1e-9)  # halves go up, whichever side float error left them
    if tenths <= 0 < chance:
        return "<0.1%"
    if tenths >= 1000 and chance < 1:
        return ">99.9%"
    return f"{tenths / 10:.1f}%"
