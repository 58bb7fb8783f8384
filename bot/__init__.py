"""Chandelier: a Discord dice and combat bot for swashbuckling role-playing games."""
