"""Slash commands and buttons: forms that turn what people type or press into actions."""
