"""Running the bot as a process: what its host deals with, and players never see."""
