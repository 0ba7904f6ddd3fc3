"""Classes come first: while students are at work, what anybody else asks for gets the time left over."""

import asyncio
import math
import time
from collections import OrderedDict
from dataclasses import dataclass
from functools import partial

from superply_server.service.allowance import Allowance

CLASS_SECONDS = 60
"""A class counts as being at work for this long after a student's request."""
BUSY = 0.4
"""A worker is busy while it has been working for more than this share of the time."""
TICK = 0.001
MOST_OWED = 0.2
BURST_SECONDS = 0.02

Turn = asyncio.Future[None]


@dataclass(frozen=True, eq=False)
class Lane:
    """Things of about one cost, and how many of them get through in a second."""

    when_busy: int
    otherwise: int


SOCKETS = Lane(500, 3000)
"""New TCP connections."""
PAGES = Lane(1000, 3000)
"""HTTP requests, of which a page takes one for each of its files."""
ARRIVALS = Lane(200, 1000)
"""Those that become WebSockets, each of which will cost a hello and a goodbye."""
PINGS = Lane(2500, 5000)
PACED = Lane(1000, 3000)
"""Guests' moves and a student's way in, at a child's pace; and what a student sends faster than that."""
COSTLY = Lane(50, 1000)
"""Making, joining and watching matches, what a guest sends faster than a child could, and floods."""
ALARMS = Lane(50, 1000)
"""Bots and clocks, apart from the rest so that they keep no person waiting."""
AUDIENCES = Lane(2000, 20_000)
"""Patches to a crowd of guests who share one view, counted by viewer. One that waits skips versions."""
LANES = (SOCKETS, PAGES, ARRIVALS, PINGS, PACED, COSTLY, ALARMS, AUDIENCES)


class _Line:
    """Those who wait in one lane. Askers take turns, so one who asks for much delays the others little."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._allowance = Allowance(lane.otherwise, lane.when_busy * BURST_SECONDS)
        self.waiting: OrderedDict[str, OrderedDict[Turn, int]] = OrderedDict()

    def set_pace(self, busy: bool) -> None:
        self._allowance.set_rate(self._lane.when_busy if busy else self._lane.otherwise)

    def join(self, asker: str, count: int) -> Turn | None:
        if not self.waiting and self._allowance.take(count):
            return None
        turn = asyncio.get_running_loop().create_future()
        self.waiting.setdefault(asker, OrderedDict())[turn] = count
        turn.add_done_callback(partial(self._leave, asker))  # it may be cancelled
        return turn

    def let_through(self) -> None:
        while self.waiting:
            asker, turns = next(iter(self.waiting.items()))
            turn, count = next(iter(turns.items()))
            if not self._allowance.take(count):
                return
            self.waiting.move_to_end(asker)
            self._leave(asker, turn)
            if not turn.cancelled():
                turn.set_result(None)

    def _leave(self, asker: str, turn: Turn) -> None:
        if turn in self.waiting.get(asker, ()):
            del self.waiting[asker][turn]
            if not self.waiting[asker]:
                del self.waiting[asker]


class Turnstile:
    """With no class at work it stands open."""

    def __init__(self) -> None:
        self._lines = {lane: _Line(lane) for lane in LANES}
        self._class_until = -math.inf
        self._ticking = False
        self._owed = 0.0
        """Seconds of rest that would bring the worker's share of the time down to BUSY."""
        self._weighed_at, self._worked = time.monotonic(), time.thread_time()

    @property
    def queued(self) -> int:
        return sum(len(turns) for line in self._lines.values() for turns in line.waiting.values())

    def note_class(self) -> None:
        """A student has asked for something."""
        self._class_until = time.monotonic() + CLASS_SECONDS

    def queue(self, lane: Lane, asker: str, count: int = 1) -> Turn | None:
        """What to wait for, or None to go ahead. Cancelling the turn gives its place up."""
        if time.monotonic() > self._class_until:
            return None
        line = self._lines[lane]
        line.set_pace(self._is_busy())
        turn = line.join(asker, count)
        if turn and not self._ticking:
            self._tick_soon()
        return turn

    async def pass_through(self, lane: Lane, asker: str, count: int = 1) -> bool:
        """True if that took waiting."""
        if turn := self.queue(lane, asker, count):
            await turn
        return turn is not None

    def _tick_soon(self) -> None:
        self._ticking = True
        asyncio.get_running_loop().call_later(TICK, self._tick, time.monotonic() + 2 * TICK)

    def _tick(self, due_by: float) -> None:
        self._ticking = False
        busy = self._is_busy(late=time.monotonic() - due_by)
        for line in self._lines.values():
            if line.waiting:
                line.set_pace(busy)
                line.let_through()
        if any(line.waiting for line in self._lines.values()):
            self._tick_soon()

    def _is_busy(self, late: float = 0) -> bool:
        """Being late counts as work, since on a crowded machine a worker gets little of the processor."""
        now, worked = time.monotonic(), time.thread_time()
        owed = self._owed + max(worked - self._worked, late) / BUSY - (now - self._weighed_at)
        self._owed, self._weighed_at, self._worked = min(max(owed, 0), MOST_OWED), now, worked
        return self._owed > TICK
