"""The process pool, for work that would hold the event loop: solvers, strong bots, pairing and files."""

import asyncio
import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, ParamSpec, TypeVar

from superply_protocol.errors import Code, Refusal
from superply_protocol.messages.base import Ok

P = ParamSpec("P")
T = TypeVar("T")
PROCESSES = 4
"""At most. They are started only when all the others are busy."""
GUEST_PROCESSES = 2 if (os.cpu_count() or 1) > 2 else 1
"""So that classes find a process free, and a core is left for the event loop and Redis."""


class Prepared(Ok):
    """A long reply that the pool has put into its wire form, so that the event loop need not."""

    wire: Any

    def to_wire(self) -> dict[str, Any]:
        return dict(self.wire)


class Pool:
    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._for_guests = asyncio.Semaphore(GUEST_PROCESSES)
        self.queued = 0

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The result of a module-level function, worked out in another process."""
        executor = self._started()
        self.queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, partial(work, *args, **kwargs))
        except BrokenProcessPool:
            if self._executor is executor:
                self.stop()
            raise Refusal(Code.UNAVAILABLE, "The server could not finish that. Try again.") from None
        finally:
            self.queued -= 1

    async def run_for_guests(self, work: Callable[[], T]) -> T:
        async with self._for_guests:
            return await self.run(work)

    def warm(self) -> None:
        """Start the first process now, since that takes over a second, which a class should not wait for."""
        if self._executor is None:
            self._started().submit(_load_pairing)

    def _started(self) -> ProcessPoolExecutor:
        if self._executor is None:
            spawn = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(PROCESSES, spawn, initializer=_prepare)
        return self._executor

    def stop(self) -> None:
        executor, self._executor = self._executor, None
        if executor:
            executor.shutdown(wait=False, cancel_futures=True)


def _load_pairing() -> None:
    for module in ("superply_server.classrooms.grouping", "rustworkx"):
        importlib.import_module(module)


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)  # moves come first
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
