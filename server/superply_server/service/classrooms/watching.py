"""Who may watch a match of a classroom or a tournament."""

from superply_protocol.errors import Code, Refusal
from superply_server.matches.match import Match
from superply_server.service.classrooms.records import CLASSROOM, teaches
from superply_server.service.players import PLAYER
from superply_server.service.session import Session
from superply_server.service.tournaments.records import BOARD


async def seats_taught(session: Session, match: Match) -> list[int]:
    """The seats whose students the session teaches."""
    store, seats = session.service.store, []
    for number, seat in enumerate(match.seats):
        player = await store.peek(PLAYER, seat.player) if seat.player else None
        [classroom] = (
            await store.fetch(CLASSROOM, [player.classroom]) if player and player.classroom else [None]
        )
        if classroom and teaches(session, classroom):
            seats.append(number)
    return seats


async def whose_view(session: Session, match: Match, seat: int | None) -> str | None:
    """The player whose view of a venue's match the session gets, or None for a spectator's.

    A student sees their own classroom's matches. A teacher sees those of their students, and with `seat`
    what one of them sees. An organizer sees their tournament's. Raises a Refusal for anyone else.
    """
    venue = match.plan.venue
    if session.role == "student" and seat is None:
        if session.player in match.players:
            return session.player  # a connection has one view of a match, and a player must not lose theirs
        me = await session.service.store.peek(PLAYER, session.player)
        if me and venue and (venue.kind, venue.id) == ("classroom", me.classroom):
            return None
    elif session.role in ("teacher", "admin"):
        taught = await seats_taught(session, match)
        board = await session.service.store.peek(BOARD, venue.id) if venue and not taught else None
        if seat is None and (taught or (board and board.organizer == session.player)):
            return None
        if seat is not None and seat in taught:
            return match.seats[seat].player
    raise Refusal(Code.NOT_ALLOWED, "You cannot watch that game.")
