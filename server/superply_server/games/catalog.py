"""Every game that the server offers, in the picker's order."""

from superply_server.games import (
    aliquot,
    make_ten,
    misere_tic_tac_toe,
    multiples_of_four,
    nim,
    noahs_ark,
    python,
)
from superply_server.games.interface import AnyGame
from superply_server.games.superply.game import SUPERPLY

_GAMES: list[AnyGame] = [
    SUPERPLY,
    noahs_ark.NOAHS_ARK,
    nim.NIM_1,
    nim.NIM_2,
    nim.NIM_3,
    make_ten.MAKE_10_1,
    make_ten.MAKE_10_2,
    make_ten.MAKE_24,
    misere_tic_tac_toe.MISERE_TIC_TAC_TOE,
    multiples_of_four.MULTIPLES_OF_4,
    aliquot.ALIQUOT,
    python.PYTHON,
]

GAMES: dict[str, AnyGame] = {game.id: game for game in _GAMES}
