"""Odds, their charts, and the subprocess that works them out. Only `chart` imports Pillow."""
