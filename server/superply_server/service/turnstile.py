"""Classes come first: while students are at work, what guests ask for gets only the time left over."""

import asyncio
import math
import time
from collections import deque

CLASS_SECONDS = 60
"""A class counts as being at work for this long after a student's request."""
BUSY = 0.4
"""The share of the time that the event loop may be working, for a turnstile to open at full speed."""
SHORTEST_GAP = 0.001
TIMER_SLACK = 0.001
MOST_OWED = 0.2


class Turnstile:
    """Lets those who wait through one by one, in order. With no class at work it stands open."""

    def __init__(self, longest_gap: float) -> None:
        """However busy the worker is, somebody gets through every `longest_gap` seconds."""
        self._longest_gap = longest_gap
        self._class_until = -math.inf
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._turning = False

    def note_class(self) -> None:
        self._class_until = time.monotonic() + CLASS_SECONDS

    async def pass_through(self) -> bool:
        """True if that took waiting."""
        if self._turning:
            self._waiting.append(asyncio.get_running_loop().create_future())
            await self._waiting[-1]
            return True
        if time.monotonic() < self._class_until:
            self._turning = True
            self._close(owed=0)
        return False

    def _close(self, owed: float) -> None:
        # Most of a request's cost comes later, with Redis's reply, so it is paid for by the gaps that follow.
        gap = min(max(owed, SHORTEST_GAP), self._longest_gap)
        asyncio.get_running_loop().call_later(
            gap, self._turn, owed, gap, time.monotonic(), time.thread_time()
        )

    def _turn(self, owed: float, gap: float, closed_at: float, worked_before: float) -> None:
        closed_for = time.monotonic() - closed_at
        # On a crowded machine a worker is late without using much of the processor.
        busy_for = max(time.thread_time() - worked_before, closed_for - gap - TIMER_SLACK)
        owed += busy_for / BUSY - closed_for
        places = max(1, int(closed_for / self._longest_gap))
        self._turning = False
        while self._waiting and places:
            if not (waiting := self._waiting.popleft()).done():
                waiting.set_result(None)
                places, self._turning = places - 1, True
        if self._turning:
            self._close(min(max(owed, 0), MOST_OWED))
