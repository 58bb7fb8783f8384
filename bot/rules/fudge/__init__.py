"""The Fudge variant (F1-F12)."""
