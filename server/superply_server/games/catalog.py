"""Every game that the server offers, in the picker's order."""

from superply_server.games import (
    addition_solitaire,
    aliquot,
    count_to_50,
    face_value,
    make_ten,
    make_the_equation,
    misere_tic_tac_toe,
    multiples_of_four,
    nim,
    noahs_ark,
    python,
    question_mark,
    whats_missing,
)
from superply_server.games.interface import AnyGame
from superply_server.games.superply.game import SUPERPLY

_GAMES: list[AnyGame] = [
    SUPERPLY,
    noahs_ark.NOAHS_ARK,
    nim.NIM_1,
    nim.NIM_2,
    nim.NIM_3,
    whats_missing.WHATS_MISSING,
    make_ten.MAKE_10_1,
    make_ten.MAKE_10_2,
    make_ten.MAKE_24,
    count_to_50.COUNT_TO_50,
    face_value.FACE_VALUE,
    misere_tic_tac_toe.MISERE_TIC_TAC_TOE,
    multiples_of_four.MULTIPLES_OF_4,
    aliquot.ALIQUOT,
    question_mark.QUESTION_MARK,
    make_the_equation.MAKE_THE_EQUATION,
    addition_solitaire.ADDITION_SOLITAIRE,
    addition_solitaire.ADVANCED_ADDITION_SOLITAIRE,
    python.PYTHON,
]

GAMES: dict[str, AnyGame] = {game.id: game for game in _GAMES}
