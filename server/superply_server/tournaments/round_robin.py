"""Round robin: everyone meets everyone, by the circle method."""

from collections.abc import Sequence

from superply_server.games.chance import Chance

Circle = tuple[str | None, ...]


def circle_of(players: Sequence[str], chance: Chance) -> Circle:
    """An even number of places, one of them empty if need be."""
    return (*chance.shuffled(players), *[None] * (len(players) % 2))


def with_latecomer(circle: Circle, present: Sequence[str]) -> Circle:
    """The circle, with its empty place taken if there is one and somebody to take it."""
    latecomer = next((player for player in present if player not in circle), None)
    return tuple(player or latecomer for player in circle)


def tables(circle: Circle, round_number: int, present: Sequence[str]) -> list[tuple[str, ...]]:
    """That round, counted from 0. Whoever's opponent is not present has a bye.

    The last place stands still while the others turn. Over all the rounds, each player's first and second
    seats differ by at most one.
    """
    turning = len(circle) - 1
    if round_number >= turning:
        return []
    places = [(round_number, turning) if round_number % 2 else (turning, round_number)]
    for step in range(1, len(circle) // 2):
        ahead, behind = (round_number + step) % turning, (round_number - step) % turning
        places.append((ahead, behind) if step % 2 else (behind, ahead))
    here = set(present)
    seated = (
        tuple(player for place in pair if (player := circle[place]) and player in here) for pair in places
    )
    return [table for table in seated if table]
