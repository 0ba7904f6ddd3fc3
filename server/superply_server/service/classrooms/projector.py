"""The screen `projector`, and the link that opens it and nothing else."""

from dataclasses import replace
from functools import partial

from superply_protocol.errors import Code, Refusal
from superply_protocol.messages.base import Ok
from superply_protocol.messages.console import ClassroomProjector, ProjectorLink, ProjectorShow
from superply_server.classrooms.classroom import Classroom
from superply_server.service.classrooms.console import entrance, filled, finish_at, pause_for
from superply_server.service.classrooms.records import CLASSROOM, FLOOR, ROSTER, STUDENT, fetch_roster, teach
from superply_server.service.feeds import Drawn, Look
from superply_server.service.players import digest, new_secret
from superply_server.service.service import Service
from superply_server.service.session import Session
from superply_server.service.tables import draw_table
from superply_server.store.change import Change

NAMES_SHOWN = 60


async def make_link(session: Session, request: ClassroomProjector) -> ProjectorLink:
    key = f"{request.classroom}.{new_secret()}"

    async def decide(change: Change, classroom: Classroom) -> None:
        change.put(CLASSROOM, request.classroom, replace(classroom, projector=digest(key)))

    await teach(session, request.classroom, decide)
    return ProjectorLink(key=key, link=f"{session.base_link()}/projector#key={key}")


async def show_projector(session: Session, request: ProjectorShow) -> Ok:
    store, id, proof = session.service.store, request.key.partition(".")[0], digest(request.key)
    [classroom] = await store.fetch(CLASSROOM, [id]) if id.isalnum() else [None]
    if classroom is None or classroom.projector != proof:
        raise Refusal(Code.NOT_ALLOWED, "That link does not work any more. Open a new one from the console.")
    base, pause = session.base_link(), pause_for(len((await fetch_roster(store, id)).members))
    session.is_projector = True
    session.show_screen(
        "projector", (proof, base), partial(_draw, session.service, id, proof, base), pause=pause
    )
    return Ok()


def _draw(service: Service, id: str, proof: str, base: str, look: Look) -> Drawn | None:
    classroom, floor, roster = look(CLASSROOM, id), look(FLOOR, id), look(ROSTER, id)
    if not (classroom and floor and roster and classroom.projector == proof):
        return None
    lesson = classroom.lesson
    names = [
        member.short
        for player, member in roster.members.items()
        if lesson and (student := look(STUDENT, player)) and student.is_in(classroom)
    ]
    chosen = lesson.featured if lesson else None
    match = chosen if chosen in floor.matches else next(iter(floor.matches), None)
    drawn = draw_table(service, match, None, look) if match else None
    return None, filled(
        name=classroom.name,
        entrance=lesson and entrance(lesson, base),
        paused=classroom.orders.paused,
        finish_at=finish_at(service, classroom),
        joined=len(names),
        names=names[:NAMES_SHOWN],
        match=match,
        table=drawn and drawn[1],
    )
