"""Gathering a classroom's attempts, for reports, exports and practice boards. The pool does the sums."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Any

from superply_protocol.errors import Illegal
from superply_protocol.messages.files import Download
from superply_protocol.messages.reports import (
    ClassroomExport,
    ClassroomPractice,
    ClassroomReport,
    PastMatch,
    Period,
    Practice,
)
from superply_server.classrooms import reports
from superply_server.classrooms.attempts import Work, facts_to_practice, misses
from superply_server.classrooms.classroom import NEW_STUDENT
from superply_server.classrooms.roster import Member
from superply_server.files.exports import write_csv, write_xlsx
from superply_server.files.report_sheets import by_topic, report_sheets, student_sheets
from superply_server.games.interface import Aids
from superply_server.games.superply.topics import TOPICS
from superply_server.service.attempts import MATCHES_LISTED, read_matches, read_works
from superply_server.service.classrooms.past_matches import describe
from superply_server.service.classrooms.records import STUDENT, chosen_members, fetch_own, fetch_roster
from superply_server.service.classrooms.starting import FACTS_PRACTICED
from superply_server.service.downloads import download
from superply_server.service.pool import Prepared
from superply_server.service.session import Session

Gathered = tuple[Mapping[str, Member], Mapping[str, Work]]


async def _gather(session: Session, classroom: str, students: list[str] | None) -> Gathered:
    store = session.service.store
    members = chosen_members(await fetch_roster(store, classroom), students)
    return members, await read_works(store, list(members))


async def report(session: Session, request: ClassroomReport) -> Prepared:
    await fetch_own(session, request.classroom)
    gathered = await _gather(session, request.classroom, [request.student] if request.student else None)
    return Prepared(wire=await session.service.pool.run(_report, request, *gathered))


def _report(period: Period, members: Mapping[str, Member], works: Mapping[str, Work]) -> dict[str, Any]:
    days = None if period.student else reports.TREND_DAYS
    return reports.report(members, works, period.since, partial(_day, period.utc_offset), days).to_wire()


@lru_cache(maxsize=4096)
def _day(utc_offset: int, time_of_day: int) -> str:
    return datetime.fromtimestamp(time_of_day // 1000 + utc_offset * 60, UTC).date().isoformat()


async def export(session: Session, request: ClassroomExport) -> Download:
    store, player = session.service.store, request.student
    classroom = await fetch_own(session, request.classroom)
    members, works = await _gather(session, request.classroom, [player] if player else None)
    aids, matches = NEW_STUDENT.aids, []
    if player:
        aids = (await store.peek(STUDENT, player) or NEW_STUDENT).aids
        listed = await read_matches(store, "student", player, 0, MATCHES_LISTED["student"])
        matches = await describe(store, listed, [player])
    content = await session.service.pool.run(_export, request, members, works, aids, matches)
    return download(f"{members[player].name if player else classroom.name} report", request.format, content)


def _export(
    request: ClassroomExport,
    members: Mapping[str, Member],
    works: Mapping[str, Work],
    aids: Aids,
    matches: list[PastMatch],
) -> bytes:
    day_of = partial(_day, request.utc_offset)
    whole = reports.report(members, works, request.since, day_of, trend_days=None)
    if request.format == "csv":
        return write_csv(by_topic(whole))
    sheets = report_sheets(whole)
    if player := request.student:
        sheets |= student_sheets(aids, misses(works[player], request.since), matches, player, day_of)
    return write_xlsx(sheets)


async def practice(session: Session, request: ClassroomPractice) -> Practice:
    await fetch_own(session, request.classroom)
    _, works = await _gather(session, request.classroom, request.students)
    needed = await session.service.pool.run(facts_to_practice, list(works.values()))
    for topic, facts in needed.items():
        if topic in TOPICS and request.topic in (None, topic):
            facts = facts[:FACTS_PRACTICED]
            return Practice(options={"topic": topic, "practice": facts}, facts=facts)
    raise Illegal("No facts have been missed yet. Play some Superply first, with the values covered.")
