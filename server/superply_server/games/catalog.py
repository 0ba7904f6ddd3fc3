"""Every game that the server offers, in the picker's order."""

from superply_server.games.interface import AnyGame

_GAMES: list[AnyGame] = []

GAMES: dict[str, AnyGame] = {game.id: game for game in _GAMES}
