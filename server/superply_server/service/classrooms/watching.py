"""Who may watch a match of a classroom or a tournament."""

from functools import partial

from superply_protocol.errors import Code, Refusal
from superply_server.matches.match import Match
from superply_server.service.classrooms.records import CLASSROOM, teaches
from superply_server.service.feeds import Drawn, Look
from superply_server.service.players import PLAYER
from superply_server.service.session import Session
from superply_server.service.tables import draw_table
from superply_server.service.tournaments.records import BOARD


async def seats_taught(session: Session, match: Match) -> dict[int, str]:
    """The seats whose students the session teaches, each with its student's classroom."""
    store, seats = session.service.store, {}
    for number, seat in enumerate(match.seats):
        player = await store.peek(PLAYER, seat.player) if seat.player else None
        if player and player.classroom:
            [classroom] = await store.fetch(CLASSROOM, [player.classroom])
            if classroom and teaches(session, classroom):
                seats[number] = player.classroom
    return seats


async def watch_at_venue(session: Session, id: str, match: Match, seat: int | None) -> None:
    """Show the session a venue's match, or raise a Refusal.

    A student sees their own classroom's matches. A teacher sees those of their students, and with `seat`
    what one of them sees. An organizer sees their tournament's.
    """
    store, venue = session.service.store, match.plan.venue
    assert venue is not None
    if session.role == "student" and seat is None:
        if session.player in match.players:  # a connection has one view of a match, and theirs must stay
            return session.show_match(id, session.player, focus=True)
        me = await store.peek(PLAYER, session.player)
        if me and (venue.kind, venue.id) == ("classroom", me.classroom):
            return session.show_match(id, None, focus=True)
    elif session.role in ("teacher", "admin"):
        board = await store.peek(BOARD, venue.id) if venue.kind == "tournament" else None
        if seat is None and board and board.organizer == session.player:
            return session.show_match(id, None, focus=True)
        taught = await seats_taught(session, match)
        if classrooms := {room for number, room in taught.items() if seat in (None, number)}:
            viewer = None if seat is None else match.seats[seat].player
            return session.show_own_view(
                id, viewer, partial(_while_teaching, session, classrooms, id, viewer)
            )
    raise Refusal(Code.NOT_ALLOWED, "You cannot watch that game.")


def _while_teaching(
    session: Session, classrooms: set[str], id: str, viewer: str | None, look: Look
) -> Drawn | None:
    found = [look(CLASSROOM, room) for room in classrooms]
    if not any(classroom and teaches(session, classroom) for classroom in found):
        return None
    return draw_table(session.service, id, viewer, look, may_act=False)
