"""Opening a round in any format."""

from collections.abc import Sequence
from dataclasses import replace

from superply_server.games.chance import Chance
from superply_server.pairing.swiss import pair_swiss
from superply_server.tournaments import arena, knockout, round_robin, swiss
from superply_server.tournaments.tournament import Pairing, Section, Tournament

Tables = list[tuple[str, ...]]


def contending(tournament: Tournament) -> set[str]:
    """The players of the sitting heat who may have more to play."""
    players = tournament.members(tournament.heat)
    if tournament.rules.format == "knockout" and tournament.round:
        players = [
            each for section in tournament.sitting for each in knockout.still_in(section, tournament.rules)
        ]
    return {player for player in players if not tournament.entrants[player].withdrawn}


def more_to_play(tournament: Tournament) -> bool:
    """Whether the heat has another round, now that every game of this one is over."""
    if tournament.last_round:
        return False
    if tournament.rules.format == "knockout" and tournament.round:
        left = [tournament.entrants[player].division for player in contending(tournament)]
        return len(left) > len(set(left))
    return not tournament.round or (tournament.round < tournament.planned and bool(contending(tournament)))


def paired(tournament: Tournament, now: int) -> Tournament:
    """With the next round's pairings in each division of the sitting heat."""
    sections, games = [], tournament.games
    replaying = _replaying(tournament)
    for section in tournament.sections:
        if section.heat == tournament.heat:
            section, tables = _tables(tournament, section, replaying, now)
            met = {frozenset(pairing.players) for pairing in section.pairings()}
            pairings = []
            for players in tables:
                if len(players) == 1:
                    pairings.append(Pairing(players, winners=players))
                else:
                    games += 1
                    pairings.append(Pairing(players, games, repeat=frozenset(players) in met))
            if pairings or tournament.rules.format == "swiss":
                section = replace(section, rounds=(*section.rounds, tuple(pairings)))
            elif tournament.rules.format != "arena":
                section = _idle(section, tournament)
        sections.append(section)
    return replace(tournament, sections=tuple(sections), games=games)


def planned_rounds(tournament: Tournament) -> int:
    """How many rounds the heat is to have, as seen once a round has been paired."""
    rules, sitting = tournament.rules, tournament.sitting
    if rules.format == "knockout":
        return tournament.round + max(len(section.draw[-1]).bit_length() - 2 for section in sitting)
    if rules.format == "round-robin":
        everyone = max(len(section.draw[0]) - 1 for section in sitting)
        return max(min(rules.rounds or everyone, everyone), tournament.round)
    if rules.format == "swiss":
        largest = max(sum(len(pairing.players) for pairing in section.rounds[0]) for section in sitting)
        return max(rules.rounds or swiss.usual_rounds(largest), tournament.round)
    return 1


def _idle(section: Section, tournament: Tournament) -> Section:
    """A round with no games keeps its place, unless the section has had all of its rounds."""
    done = tournament.rules.format == "round-robin" and len(section.rounds) >= len(section.draw[0]) - 1
    return section if done else replace(section, rounds=(*section.rounds, ()))


def _replaying(tournament: Tournament) -> bool:
    """While any division of a knockout replays its draws, the others wait, so that stages keep in step."""
    if tournament.rules.format != "knockout":
        return False
    return any(section.draw and knockout.replays(section, tournament.rules) for section in tournament.sitting)


def _tables(tournament: Tournament, section: Section, replaying: bool, now: int) -> tuple[Section, Tables]:
    chance = Chance(tournament.seed, section.heat, section.division, len(section.rounds))
    members = tournament.members(section.heat, section.division)
    present = [player for player in members if player in tournament.attendance.here]
    match tournament.rules.format:
        case "swiss":
            return section, pair_swiss(swiss.contenders(tournament, section, present), chance)
        case "arena":
            return section, arena.tables(tournament, section, present, now, chance)
        case "round-robin":
            circle = section.draw[0] if section.draw else round_robin.circle_of(present, chance)
            circle = round_robin.with_latecomer(circle, present)
            return replace(section, draw=(circle,)), round_robin.tables(circle, len(section.rounds), present)
        case "knockout":
            return _knockout_tables(tournament, section, present, replaying, chance)


def _knockout_tables(
    tournament: Tournament, section: Section, present: Sequence[str], replaying: bool, chance: Chance
) -> tuple[Section, Tables]:
    """After the first stage, absent players are paired too: they have the grace period to come back."""
    rules, withdrawn = tournament.rules, tournament.withdrawn
    if not section.draw:
        stage = knockout.first_stage(swiss.contenders(tournament, section, present), chance)
        section = replace(section, draw=(stage,))
    elif replaying:
        return section, knockout.replays(section, rules)
    elif len(set(knockout.still_in(section, rules)) - withdrawn) > 1:
        section = knockout.next_stage(section, rules, withdrawn)
    else:
        return section, []
    history = swiss.contenders(tournament, section, filter(None, section.draw[-1]))
    return section, knockout.tables(section.draw[-1], history)
