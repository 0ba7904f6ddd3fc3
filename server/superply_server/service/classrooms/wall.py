"""The teacher's screen `wall`: every match in small, and who needs help."""

from functools import partial
from typing import Any

from superply_protocol.messages.base import Ok
from superply_protocol.messages.console import ClassroomWall
from superply_server.matches.match import Match
from superply_server.service.classrooms.records import CLASSROOM, FLOOR, fetch_own, teaches
from superply_server.service.feeds import Drawn, Look
from superply_server.service.match_records import MATCH
from superply_server.service.session import Session
from superply_server.service.tables import draw_table

PAGE = 40
PAUSE_SECONDS = 1
STUCK_AFTER_MS = 45_000
MANY_MISTAKES = 3
_FROM_THE_TABLE = ("title", "status", "turn", "prompt", "widgets")


async def show_wall(session: Session, request: ClassroomWall) -> Ok:
    await fetch_own(session, request.classroom)
    draw = partial(_draw, session, request.classroom, request.page)
    session.show_screen("wall", (request.classroom, request.page, session.id), draw, pause=PAUSE_SECONDS)
    return Ok()


def _draw(session: Session, id: str, page: int, look: Look) -> Drawn | None:
    classroom, floor = look(CLASSROOM, id), look(FLOOR, id)
    if not (classroom and floor and teaches(session, classroom)):
        return None
    ids = (*floor.matches, *floor.homework)
    pages = max(1, -(-len(ids) // PAGE))
    page = min(page, pages - 1)
    matches = {}
    for order, match_id in enumerate(ids[page * PAGE : (page + 1) * PAGE]):
        match, drawn = look(MATCH, match_id), draw_table(session.service, match_id, None, look)
        if match and drawn:
            small = _small(match, drawn[1], session.service.store.heartbeat.offset)
            matches[match_id] = {**small, "order": order, "homework": match_id in floor.homework}
    return None, {"classroom": id, "total": len(ids), "page": page, "pages": pages, "matches": matches}


def _small(match: Match, table: dict[str, Any], clock_offset: int) -> dict[str, Any]:
    seats = dict(table["seats"])
    for number, seat in enumerate(match.seats):
        if seat.player:
            shown = {**seats[str(number)], "player": seat.player, "right": seat.right, "wrong": seat.wrong}
            shown["struggling"] = seat.wrong >= max(MANY_MISTAKES, seat.right)
            if table["status"] == "playing" and seat.question is not None and not seat.bot:
                patience = STUCK_AFTER_MS * (2 if seat.aids.more_time else 1)
                shown["stuck_at"] = seat.asked_at + patience + clock_offset
            seats[str(number)] = shown
    return {"seats": seats} | {name: table[name] for name in _FROM_THE_TABLE if name in table}
