"""What a tournament needs to know of its classrooms and their students."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from superply_server.classrooms.classroom import Classroom
from superply_server.classrooms.roster import Roster
from superply_server.service.classrooms.records import CLASSROOM, ROSTER, STUDENT, fetch_many, slices
from superply_server.service.feeds import Look
from superply_server.service.players import PLAYER, PRESENCE, is_online
from superply_server.service.service import Service
from superply_server.store.store import Store

ROSTERS_AT_ONCE = 10
STUDENTS_AT_ONCE = 100
DELETED_STUDENT = "Former student"
DELETED_CLASS = "Former class"


@dataclass(frozen=True)
class Class:
    classroom: Classroom
    roster: Roster

    @cached_property
    def students(self) -> list[str]:
        return self.roster.current(self.classroom.lesson_id)


async def fetch_classes(store: Store, ids: Iterable[str]) -> dict[str, Class]:
    """Those that have not been deleted."""
    classes = {}
    for some in slices(list(ids), ROSTERS_AT_ONCE):
        found = await asyncio.gather(store.fetch(CLASSROOM, some), store.fetch(ROSTER, some))
        for id, classroom, roster in zip(some, *found, strict=True):
            if classroom and roster:
                classes[id] = Class(classroom, roster)
    return classes


async def at_devices(service: Service, classes: Collection[Class]) -> set[str]:
    """Who is online and in their class's lesson. A child doing homework at home is not at the tournament."""
    store, workers, present = service.store, await service.live_workers(), set()
    for some in slices(
        [(player, each.classroom) for each in classes for player in each.students], STUDENTS_AT_ONCE
    ):
        ids = [player for player, _ in some]
        found = await asyncio.gather(store.fetch(PRESENCE, ids), store.fetch(STUDENT, ids))
        for (player, classroom), presence, student in zip(some, *found, strict=True):
            if is_online(presence, workers) and student and student.is_in(classroom):
                present.add(player)
    return present


async def names(
    store: Store, entrants: dict[str, str], in_full: Collection[str] = ()
) -> tuple[dict[str, str], dict[str, str]]:
    """Students' names and classrooms' names, given each student's classroom.

    They are the short names that classmates see, except in the classrooms `in_full`.
    """
    classes = await fetch_classes(store, set(entrants.values()))
    students = dict.fromkeys(entrants, DELETED_STUDENT)
    for player, room in entrants.items():
        if room in classes and (member := classes[room].roster.members.get(player)):
            students[player] = member.name if room in in_full else member.short
    rooms = {
        room: classes[room].classroom.name if room in classes else DELETED_CLASS for room in entrants.values()
    }
    return students, rooms


async def class_names(store: Store, ids: Sequence[str]) -> dict[str, str]:
    found = await fetch_many(store, CLASSROOM, ids)
    return {
        id: classroom.name if classroom else DELETED_CLASS for id, classroom in zip(ids, found, strict=True)
    }


def student_name(look: Look, player: str) -> str:
    record = look(PLAYER, player)
    return record.name if record else DELETED_STUDENT


def class_name(look: Look, id: str) -> str:
    classroom = look(CLASSROOM, id)
    return classroom.name if classroom else DELETED_CLASS
