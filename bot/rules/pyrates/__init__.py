"""Pyrates (P1-P11)."""
