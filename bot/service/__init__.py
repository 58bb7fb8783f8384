"""Who may do what, one command at a time, with undo. No Discord here."""
