"""The game clock, and which workers are alive.

The clock lives in Redis and moves only when a worker's heartbeat moves it, by two seconds at most. So neither
downtime nor a jump of the system's clock costs a player any time.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from superply_server.store.address import FAILURES, Address
from superply_server.store.line import Line

BEAT_SECONDS = 1
LONGEST_STEP_MS = 2000
LEASE_MS = 6000
GRACE_MS = 300
"""A deadline is first left to the timer of the worker that set it."""
MOST_OVERDUE = 1000
DRIFT_MS = 500


class Heartbeat:
    def __init__(
        self, address: Address, worker: str, on_overdue: Callable[[str], None], on_lapse: Callable[[], None]
    ) -> None:
        self._line = Line(address, "heartbeat.lua")
        self._worker = worker
        self._on_overdue = on_overdue
        self._on_lapse = on_lapse
        self._game_time = 0
        self._heard_at = time.monotonic()
        self.workers: frozenset[str] = frozenset()
        self.offset = 0
        """Added to game time, it gives the time of day. It holds still unless they drift apart."""
        self.listeners: list[Callable[[], None]] = []
        """Called when `workers` or `offset` changes."""

    def now(self) -> int:
        """Game time in milliseconds."""
        return self._game_time + min(int((time.monotonic() - self._heard_at) * 1000), LONGEST_STEP_MS)

    async def beat(self, lease: int = LEASE_MS) -> None:
        """Raises one of `address.FAILURES`."""
        [reply] = await self._line.run(self._worker, lease, LONGEST_STEP_MS, GRACE_MS, MOST_OVERDUE)
        self._game_time, lapsed, alive, overdue = reply
        self._heard_at = time.monotonic()
        before = self.workers, self.offset
        self.workers = frozenset(worker.decode() for worker in alive)
        offset = time.time_ns() // 1_000_000 - self._game_time
        if abs(offset - self.offset) > DRIFT_MS:
            self.offset = offset
        if (self.workers, self.offset) != before:
            for listener in self.listeners:
                listener()
        if lapsed:
            self._on_lapse()
        for key in overdue:
            self._on_overdue(key.decode())

    async def run(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            with suppress(*FAILURES):
                await self.beat()

    async def stop(self) -> None:
        """Give the lease up, so that this worker's players show as offline at once."""
        with suppress(*FAILURES):
            async with asyncio.timeout(1):
                await self.beat(lease=-1)
        await self._line.close()
