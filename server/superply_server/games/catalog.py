"""Every game that the server offers, in the picker's order."""

from superply_server.games import aliquot, make_ten
from superply_server.games.interface import AnyGame
from superply_server.games.superply.game import SUPERPLY

_GAMES: list[AnyGame] = [
    SUPERPLY,
    make_ten.MAKE_10_1,
    make_ten.MAKE_10_2,
    make_ten.MAKE_24,
    aliquot.ALIQUOT,
]

GAMES: dict[str, AnyGame] = {game.id: game for game in _GAMES}
