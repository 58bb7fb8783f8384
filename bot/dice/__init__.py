"""Dice notation: text to tree (`parser`), tree to result (`roller`), result to Markdown (`render`)."""
