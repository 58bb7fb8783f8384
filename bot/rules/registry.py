"""The games on offer. The first is the default."""

from typing import Any

from bot.refusal import Refusal
from bot.rules.fudge.game import Fudge
from bot.rules.game import Game
from bot.rules.names import fold, listed, quoted
from bot.rules.pyrates.game import Pyrates

_ALL: list[Game[Any]] = [Fudge(), Pyrates()]

GAMES = {game.key: game for game in _ALL}
DEFAULT = _ALL[0].key


def game_named(text: str) -> Game[Any]:
    if fold(text) not in GAMES:
        raise Refusal(f"I don't know the rules {quoted(text)}. Use {listed(GAMES, 'or')}.")
    return GAMES[fold(text)]


def game_for_sheet(text: str, otherwise: Game[Any]) -> Game[Any]:
    """The game that a sheet is plainly written for."""
    claimants = [game for game in _ALL if game.claims(text)]
    if len(claimants) > 1:
        claimants = [game for game in claimants if _reads(game, text)]
    return claimants[0] if len(claimants) == 1 else otherwise


def _reads(game: Game[Any], text: str) -> bool:
    try:
        game.read_sheet(text)
    except Refusal:
        return False
    return True
