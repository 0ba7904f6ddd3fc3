"""The teacher's screen `classroom`: the lesson, and how each student on the roster stands."""

from dataclasses import asdict
from functools import partial
from typing import Any

from superply_protocol.messages.base import Ok
from superply_protocol.messages.console import ClassroomShow, ScreenHide
from superply_server.classrooms.classroom import NEW_STUDENT, Activity, Classroom, Lesson, Student
from superply_server.classrooms.roster import Member
from superply_server.files.qr_codes import remembered_qr_code
from superply_server.games.interface import NO_AIDS
from superply_server.service.classrooms.records import (
    CLASSROOM,
    FLOOR,
    ROSTER,
    STUDENT,
    fetch_own,
    fetch_roster,
    teaches,
)
from superply_server.service.feeds import Drawn, Look
from superply_server.service.players import PLAYER, PRESENCE
from superply_server.service.service import Service
from superply_server.service.session import Session


def pause_for(students: int) -> float:
    """Seconds between the patches of a screen that lists a class. A larger one takes longer to draw."""
    return max(0.25, students / 1000)


def filled(**fields: Any) -> dict[str, Any]:
    """A part of a view, which may hold no nulls."""
    return {name: value for name, value in fields.items() if value is not None}


def entrance(lesson: Lesson, base: str) -> dict[str, Any]:
    link = f"{base}/#code={lesson.code}"
    return filled(
        code=lesson.code, address=base, link=link, qr=remembered_qr_code(link), locked=lesson.locked
    )


def finish_at(service: Service, classroom: Classroom) -> int | None:
    orders = classroom.orders
    return (
        None if orders.ends_at is None or orders.paused else orders.ends_at + service.store.heartbeat.offset
    )


async def show(session: Session, request: ClassroomShow) -> Ok:
    id = request.classroom
    await fetch_own(session, id)
    session.service.pool.warm()  # for the pairing, while the students come in
    pause = pause_for(len((await fetch_roster(session.service.store, id)).members))
    draw = partial(_draw, session, id, session.base_link())
    session.show_screen("classroom", (id, session.id), draw, pause=pause)
    return Ok()


async def hide(session: Session, request: ScreenHide) -> Ok:
    session.hide("screen", request.screen)
    return Ok()


def _draw(session: Session, id: str, base: str, look: Look) -> Drawn | None:
    classroom, floor, roster = look(CLASSROOM, id), look(FLOOR, id), look(ROSTER, id)
    if not (classroom and floor and roster and teaches(session, classroom)):
        return None
    service, going = session.service, {*floor.matches, *floor.homework}
    students = {}
    for player_id, member in roster.members.items():
        student, match, online = look(STUDENT, player_id), None, False
        # Most days, much of a large roster is away, and there is no more to know about those.
        if student and (student.lesson or student.home_pass):
            player, online = look(PLAYER, player_id), service.online(look(PRESENCE, player_id))
            match = player.matches[-1] if player and player.matches and player.matches[-1] in going else None
        shown = _student(member, student or NEW_STUDENT)
        shown["status"] = _status(
            classroom, student or NEW_STUDENT, online, bool(match) and match not in floor.homework
        )
        shown["online"] = online
        if match:
            shown["match"] = match
        students[player_id] = shown
    teachers = {each: look(PLAYER, each) for each in classroom.teachers}
    return None, filled(
        classroom=id,
        name=classroom.name,
        teachers={each: teacher.name for each, teacher in teachers.items() if teacher},
        lesson=classroom.lesson and _lesson(service, classroom, classroom.lesson, base),
        students=students,
        made_up_names=classroom.made_up_names,
        keep_apart=[list(players) for players in classroom.keep_apart],
        activities=[_activity(activity) for activity in classroom.activities],
    )


def _student(member: Member, student: Student) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "name": member.short,
        "first": member.first,
        "last": member.last,
        "origin": member.origin,
    }
    if member.id:
        shown["id"] = member.id
    if member.group:
        shown["group"] = member.group
    if student.aids is not NO_AIDS:
        shown["aids"] = asdict(student.aids)
    if student.home_until:
        shown["home_until"] = student.home_until
    return shown


def _status(classroom: Classroom, student: Student, online: bool, playing: bool) -> str:
    if student.is_in(classroom):
        return "playing" if playing else "ready" if student.wish else "here"
    if student.removed_from and student.removed_from == classroom.lesson_id:
        return "removed"
    return "home" if online and student.home_pass else "absent"


def _lesson(service: Service, classroom: Classroom, lesson: Lesson, base: str) -> dict[str, Any]:
    ends_at, paused_at = classroom.orders.ends_at, classroom.paused_at
    return entrance(lesson, base) | filled(
        ends=lesson.ends,
        paused=classroom.orders.paused,
        finish_at=finish_at(service, classroom),
        finish_in=None if ends_at is None or paused_at is None else ends_at - paused_at,
        game=lesson.game and _activity(lesson.game),
        featured=lesson.featured,
    )


def _activity(activity: Activity) -> dict[str, Any]:
    shown = ("game", "options", "title", "size", "bot", "practice", "in_class", "at_home")
    return {name: getattr(activity, name) for name in shown}
