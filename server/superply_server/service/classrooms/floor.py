"""Waking a classroom's floor: reading its letters, and doing whatever work lies on it."""

from dataclasses import replace

from superply_server.classrooms.classroom import Classroom, Floor, after_time_is_up
from superply_server.service.classrooms.lessons import clear_the_room, close_lesson, give_orders
from superply_server.service.classrooms.records import CLASSROOM, FLOOR, part
from superply_server.service.classrooms.waiting import WAITING, pair_the_waiting
from superply_server.service.match_records import ENDINGS
from superply_server.service.service import Service
from superply_server.store.change import Change

BUSY_MS = 1000
QUIET_MS = 60_000
"""A lesson ends by the time of day, which the game clock can fall behind, so it is checked this often."""


async def wake_floor(service: Service, id: str) -> None:
    async def decide(change: Change) -> tuple[Classroom, Floor] | None:
        classroom, floor = await change.get(CLASSROOM, id), await change.get(FLOOR, id)
        if classroom is None or floor is None:
            change.put(FLOOR, id, None)  # a letter came after the classroom was deleted
            return None
        if classroom.lesson and classroom.lesson.ends <= service.time_of_day():
            classroom = await close_lesson(service, change, id, classroom)
        elif floor.obeyed >= classroom.orders.number:
            before, classroom = classroom, after_time_is_up(classroom, service.now())
            if classroom is not before:
                change.put(CLASSROOM, id, classroom)
        floor = _read(await change.collect(FLOOR, id), await part(change, FLOOR, id))
        change.put(FLOOR, id, replace(floor, wake_at=_next_waking(classroom, floor, service.now())))
        return classroom, floor

    if found := await service.store.transact(FLOOR, id, decide):
        classroom, floor = found
        await give_orders(service, id, classroom, floor)
        if floor.closing is not None:
            await clear_the_room(service, id)
        if floor.waiting:
            await pair_the_waiting(service, id, classroom, floor.waiting)


def _read(letters: list[bytes], floor: Floor) -> Floor:
    newcomers = [letter.removeprefix(WAITING).decode() for letter in letters if letter.startswith(WAITING)]
    over = {ENDINGS.validate_json(letter).match for letter in letters if not letter.startswith(WAITING)}
    return replace(
        floor,
        matches=tuple(match for match in floor.matches if match not in over),
        homework=tuple(match for match in floor.homework if match not in over),
        waiting=tuple(dict.fromkeys([*floor.waiting, *newcomers])),
    )


def _next_waking(classroom: Classroom, floor: Floor, now: int) -> int | None:
    orders = classroom.orders
    if floor.waiting or floor.closing is not None or floor.obeyed < orders.number:
        return now + BUSY_MS
    if orders.ends_at is not None and not orders.paused:
        return min(orders.ends_at, now + QUIET_MS)
    return now + QUIET_MS if classroom.lesson else None
