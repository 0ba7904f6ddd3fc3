"""Who sits when, where there are fewer devices than students, and who goes on to the final."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from superply_server.tournaments.standings import standings
from superply_server.tournaments.tournament import FINAL, Entrant, Tournament


def placed(tournament: Tournament, newcomers: Mapping[str, Entrant]) -> dict[str, Entrant]:
    """All the entrants, with the newcomers given a heat.

    A class sits whole if the devices allow, and a student who joins a class later sits with it. Before the
    start everyone is placed afresh, in as few heats as could be found and as evenly.
    """
    devices = tournament.rules.devices
    if devices is None:
        return {**tournament.entrants, **newcomers}
    if tournament.phase == "entry":
        return _planned({**tournament.entrants, **newcomers}, devices)
    entrants = dict(tournament.entrants)
    sizes = Counter(entrant.heat for entrant in entrants.values() if not entrant.withdrawn)
    heats_of: defaultdict[str, set[int]] = defaultdict(set)
    for entrant in entrants.values():
        heats_of[entrant.classroom].add(entrant.heat)
    for party in _parties(newcomers, devices):
        own = heats_of[newcomers[party[0]].classroom]
        heat = max(own) if own else _heat_with_room(tournament, sizes, devices - len(party))
        sizes[heat] += len(party)
        entrants |= {player: replace(newcomers[player], heat=heat) for player in party}
    return entrants


def _heat_with_room(tournament: Tournament, sizes: Counter[int], most: int) -> int:
    if tournament.heat == FINAL:
        return tournament.heats  # too late to play
    last = max(tournament.heats, *sizes)
    return next((heat for heat in range(tournament.heat, last + 1) if sizes[heat] <= most), last + 1)


def _planned(entrants: Mapping[str, Entrant], devices: int) -> dict[str, Entrant]:
    """Those who have withdrawn need no device, but keep a heat in case they come back."""
    parties = _parties(entrants, devices)
    size = {party[0]: sum(not entrants[player].withdrawn for player in party) for party in parties}
    parties.sort(key=lambda party: -size[party[0]])
    count = max(1, -(-sum(size.values()) // devices))
    while True:
        seated = [0] * count
        heat_of: dict[str, int] = {}
        for party in parties:
            emptiest = seated.index(min(seated))
            seated[emptiest] += size[party[0]]
            heat_of |= dict.fromkeys(party, emptiest + 1)
        if max(seated) <= devices:
            return {player: replace(entrant, heat=heat_of[player]) for player, entrant in entrants.items()}
        count += 1


def _parties(entrants: Mapping[str, Entrant], devices: int) -> list[list[str]]:
    """The classes, with any that is too big for the devices cut into equal parts."""
    classes: defaultdict[str, list[str]] = defaultdict(list)
    for player, entrant in entrants.items():
        classes[entrant.classroom].append(player)
    parties = []
    for players in classes.values():
        parts = -(-len(players) // devices)
        parties += [players[part::parts] for part in range(parts)]
    return parties


def after(tournament: Tournament) -> int | None:
    """The heat that follows the sitting one, if any does."""
    if tournament.heat == FINAL or tournament.heats == 1:
        return None
    return tournament.heat + 1 if tournament.heat < tournament.heats else FINAL


def places_in_final(tournament: Tournament) -> int:
    """How many go on from each division of each heat: as the organizer asked, if the devices allow."""
    rules = tournament.rules
    sections = {(entrant.heat, entrant.division) for entrant in tournament.entrants.values()}
    room = max(1, (rules.devices or 0) // max(len(sections), 1))
    return min(rules.finalists or room, room)


def qualifiers(tournament: Tournament) -> list[str]:
    """The best of each heat that has ended. Unless the organizer gave a number, at most its better half."""
    places = places_in_final(tournament)
    players: list[str] = []
    for section in tournament.sections:
        still_playing = section.heat == tournament.heat and tournament.phase in ("break", "round")
        if section.heat == FINAL or still_playing:
            continue
        rows = [row for row in standings(tournament, section.division, section.heat) if row.rounds]
        count = places if tournament.rules.finalists else min(places, -(-len(rows) // 2))
        players += [row.player for row in rows if not tournament.entrants[row.player].withdrawn][:count]
    return players
