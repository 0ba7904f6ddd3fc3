"""Listing a classroom's matches, and replaying one."""

from collections.abc import Collection, Mapping

from superply_protocol.errors import Code, Refusal
from superply_protocol.messages.reports import ClassroomMatches, MatchReplay, PastMatch, PastMatches
from superply_server.classrooms.past_matches import past_match, replayed
from superply_server.matches.match import Match
from superply_server.service.attempts import read_matches
from superply_server.service.classrooms.records import fetch_own, fetch_roster, for_each, member_of
from superply_server.service.classrooms.watching import seats_taught
from superply_server.service.match_records import MATCH, no_such_match, read_log
from superply_server.service.players import PLAYER
from superply_server.service.pool import Prepared
from superply_server.service.session import Session
from superply_server.store.store import Store

PAGE = 50
MATCHES_AT_ONCE = 15


async def _names(store: Store, match: Match) -> list[str | None]:
    players = dict(zip(match.players, await store.fetch(PLAYER, match.players), strict=True))
    return [player.name if (player := players.get(seat.player or "")) else None for seat in match.seats]


async def describe(store: Store, began: Mapping[str, int], own: Collection[str]) -> list[PastMatch]:
    """A line about each of these matches that is still kept."""

    async def line(id: str) -> PastMatch | None:
        match = await store.peek(MATCH, id)
        return past_match(id, match, began[id], await _names(store, match), own) if match else None

    return [each for each in await for_each(list(began), line, MATCHES_AT_ONCE) if each]


async def list_matches(session: Session, request: ClassroomMatches) -> PastMatches:
    store = session.service.store
    await fetch_own(session, request.classroom)
    roster = await fetch_roster(store, request.classroom)
    if request.student:
        member_of(roster, request.student)
    kind, owner = ("student", request.student) if request.student else ("classroom", request.classroom)
    began = await read_matches(store, kind, owner, request.start, PAGE + 1)
    page = dict(list(began.items())[:PAGE])
    return PastMatches(
        matches=await describe(store, page, roster.members),
        next=request.start + PAGE if len(began) > PAGE else None,
    )


async def replay(session: Session, request: MatchReplay) -> Prepared:
    store = session.service.store
    [match] = await store.fetch(MATCH, [request.match])
    if match is None:
        raise no_such_match()
    taught = list(await seats_taught(session, match))
    if not taught or request.seat not in (None, *taught):
        raise Refusal(Code.NOT_ALLOWED, "You can replay only your own students' games.")
    log = [entry for entry in await read_log(store, request.match) if entry.version <= match.version]
    names = await _names(store, match)
    return Prepared(
        wire=await session.service.pool.run(replayed, match, log, names, taught, request.seat, request.start)
    )
