"""Gathering a classroom's attempts, for reports, exports and practice boards. The pool does the sums."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Any, NamedTuple

from superply_protocol.errors import Illegal
from superply_protocol.messages.files import Download
from superply_protocol.messages.reports import (
    ClassroomExport,
    ClassroomPractice,
    ClassroomReport,
    PastMatch,
    Period,
    Practice,
    Report,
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


class Gathered(NamedTuple):
    classroom_name: str
    members: Mapping[str, Member]
    works: Mapping[str, Work]
    current: set[str]

    def report(self, period: Period, trend_days: int | None) -> Report:
        day_of = partial(_day, period.utc_offset)
        return reports.report(self.members, self.works, self.current, period.since, day_of, trend_days)


async def _gather(session: Session, id: str, students: list[str] | None) -> Gathered:
    """These students' work, or with None everyone's, if the session teaches the classroom."""
    store, classroom = session.service.store, await fetch_own(session, id)
    roster = await fetch_roster(store, id)
    members, current = chosen_members(roster, students), students or roster.current(classroom.lesson_id)
    return Gathered(classroom.name, members, await read_works(store, list(members)), set(current))


async def report(session: Session, request: ClassroomReport) -> Prepared:
    gathered = await _gather(session, request.classroom, [request.student] if request.student else None)
    return Prepared(wire=await session.service.pool.run(_report, request, gathered))


def _report(period: Period, gathered: Gathered) -> dict[str, Any]:
    return gathered.report(period, None if period.student else reports.TREND_DAYS).to_wire()


@lru_cache(maxsize=4096)
def _day(utc_offset: int, time_of_day: int) -> str:
    return datetime.fromtimestamp(time_of_day // 1000 + utc_offset * 60, UTC).date().isoformat()


async def export(session: Session, request: ClassroomExport) -> Download:
    store, player = session.service.store, request.student
    gathered = await _gather(session, request.classroom, [player] if player else None)
    aids, matches = NEW_STUDENT.aids, []
    if player:
        aids = (await store.peek(STUDENT, player) or NEW_STUDENT).aids
        listed = await read_matches(store, "student", player, 0, MATCHES_LISTED["student"])
        matches = await describe(store, listed, [player])
    content = await session.service.pool.run(_export, request, gathered, aids, matches)
    whose = gathered.members[player].name if player else gathered.classroom_name
    return download(f"{whose} report", request.format, content)


def _export(request: ClassroomExport, gathered: Gathered, aids: Aids, matches: list[PastMatch]) -> bytes:
    whole = gathered.report(request, trend_days=None)
    if request.format == "csv":
        return write_csv(by_topic(whole))
    sheets = report_sheets(whole)
    if player := request.student:
        missed = misses(gathered.works[player], request.since)
        sheets |= student_sheets(aids, missed, matches, player, partial(_day, request.utc_offset))
    return write_xlsx(sheets)


async def practice(session: Session, request: ClassroomPractice) -> Practice:
    gathered = await _gather(session, request.classroom, request.students)
    needed = await session.service.pool.run(facts_to_practice, list(gathered.works.values()))
    for topic, facts in needed.items():
        if topic in TOPICS and request.topic in (None, topic):
            facts = facts[:FACTS_PRACTICED]
            return Practice(options={"topic": topic, "practice": facts}, facts=facts)
    raise Illegal("No facts have been missed yet. Play some Superply first, with the values covered.")
