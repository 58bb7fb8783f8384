"""Fights set up on the rules alone."""

from itertools import count

from bot.odds.trial import Attempt, Scene, no_dice
from bot.rules import roster
from bot.rules.play import Play
from bot.rules.registry import GAMES


def fight(rules, player, *npcs, die=no_dice):
    """Meg, and a Foe for each further sheet, all of whom target her."""
    game = GAMES[rules]
    play = Play(game, game.encounter_type(id=0), die, count(1).__next__)
    meg = roster.join(play, game.create("Meg", game.read_sheet(player)))
    meg.owner = 1
    for number, sheet in enumerate(npcs, 1):
        roster.engage(roster.join(play, game.create(f"Foe {number}", game.read_sheet(sheet))), meg)
    return play


def attempt(play, command="attack", target=1, **options):
    everyone = play.encounter.combatants
    return Attempt(Scene.of(play), everyone[0].id, everyone[target].id, command, options)
