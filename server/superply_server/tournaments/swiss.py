"""Swiss: everyone plays every round, against someone with about the same score."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from superply_server.pairing.swiss import Contender
from superply_server.tournaments.tournament import Section, Tournament

MOST_USUAL_ROUNDS = 6
"""With the usual time limit and break, that many fit into an hour."""


def usual_rounds(players: int) -> int:
    """Enough to leave one player unbeaten if the hour allows, and few enough to need no repeats."""
    return max(1, min(max(3, (players - 1).bit_length()), MOST_USUAL_ROUNDS, players - 1))


def contenders(tournament: Tournament, section: Section, players: Iterable[str]) -> list[Contender]:
    """Those players with their history in the section, as pairing needs it."""
    score, byes, lean = Counter[str](), Counter[str](), Counter[str]()
    met: defaultdict[str, list[str]] = defaultdict(list)
    was_first: dict[str, bool] = {}
    for pairing in section.pairings():
        for seat, player in enumerate(pairing.players):
            score[player] += pairing.halves(player)
            if opponent := pairing.opponent(player):
                met[player].append(opponent)
                lean[player] += -1 if seat else 1
                was_first[player] = not seat
            else:
                byes[player] += 1
    apart: defaultdict[str, set[str]] = defaultdict(set)
    for group in tournament.keep_apart:
        for player in group:
            apart[player].update(group)
    return [
        Contender(
            player,
            score=score[player],
            met=tuple(met[player]),
            byes=byes[player],
            lean=lean[player],
            was_first=was_first.get(player, False),
            classroom=tournament.entrants[player].classroom,
            apart=apart.get(player, ()),
        )
        for player in players
    ]
