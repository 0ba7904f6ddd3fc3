"""All of a worker's commits and reads, sent to Redis a batch at a time on one connection.

Whatever gathers while one batch is away goes in the next, and shares its fsync. Answers are handed out in the
order in which Redis gave them, so a cache that takes each one as it comes can never go backwards.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import msgpack
from redis.exceptions import RedisError

from superply_protocol.errors import Code, Refusal
from superply_server.store.address import FAILURES, Address
from superply_server.store.line import Line
from superply_server.store.timings import Timings

PATIENCE_SECONDS = 6
"""How long a batch is tried before its requests are told `unavailable`."""
MOST_COMMITS = 100
MOST_READS = 200
REPLICA_WAIT_MS = 2000

Command = Sequence[Any]
"""A Redis command. Its first argument is a key, without the namespace's prefix."""
_Waiting = tuple[Any, Callable[[Any], Any], "asyncio.Future[Any]"]

log = logging.getLogger(__name__)


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The server cannot reach its storage just now. Try again in a moment.")


class Batches:
    def __init__(
        self,
        address: Address,
        worker: str,
        replicas: int,
        on_recovery: Callable[[], None],
        spacing: Callable[[], float],
    ) -> None:
        """With `replicas`, nothing is answered until that many replicas have all that the batch saw.

        `spacing` gives the seconds to leave between batches that hold only commits, and are not full.
        """
        self._spacing = spacing
        self._line = Line(address, "batch.lua")
        self._worker = worker
        self._replicas = replicas
        self._on_recovery = on_recovery
        self._commits: deque[_Waiting] = deque()
        self._reads: deque[_Waiting] = deque()
        self._stirred = asyncio.Event()
        self._number = 0
        self._in_doubt = False
        self.commit_times = Timings()

    @property
    def queued(self) -> int:
        return len(self._commits) + len(self._reads)

    def commit(self, commit: Any, take: Callable[[Any], Any]) -> "asyncio.Future[Any]":
        """Queue a commit in batch.lua's form. `take` gets the verdict at once, and makes the result."""
        return self._queue(self._commits, commit, take)

    def read(
        self, command: Command, take: Callable[[Any], Any] = lambda reply: reply
    ) -> "asyncio.Future[Any]":
        """Queue a read. Text comes back as bytes, and nil as False."""
        return self._queue(self._reads, command, take)

    def _queue(self, queue: deque[_Waiting], item: Any, take: Callable[[Any], Any]) -> "asyncio.Future[Any]":
        future = asyncio.get_running_loop().create_future()
        queue.append((item, take, future))
        self._stirred.set()
        return future

    async def run(self) -> None:
        next_at = 0.0
        try:
            while True:
                if not self.queued:
                    self._stirred.clear()
                    await self._stirred.wait()
                if (
                    not self._reads
                    and len(self._commits) < MOST_COMMITS
                    and (early := next_at - time.monotonic()) > 0
                ):
                    await asyncio.sleep(early)
                next_at = time.monotonic() + self._spacing()
                commits = [self._commits.popleft() for _ in range(min(len(self._commits), MOST_COMMITS))]
                reads = [self._reads.popleft() for _ in range(min(len(self._reads), MOST_READS))]
                sent_at = time.monotonic()
                try:
                    answers = await self._send([each[0] for each in commits], [each[0] for each in reads])
                except Exception:
                    self._fail([*commits, *reads])
                    raise
                self.commit_times.note(time.monotonic() - sent_at, len(commits))
                if answers is None:
                    self._fail([*commits, *reads])
                else:
                    for waiting, answer in zip((*commits, *reads), answers, strict=True):
                        _settle(waiting, answer)
        finally:
            await self._line.close()

    async def _send(self, commits: list[Any], reads: list[Any]) -> list[Any] | None:
        self._number += 1
        give_up = time.monotonic() + PATIENCE_SECONDS
        wait = [("WAIT", self._replicas, REPLICA_WAIT_MS)] if self._replicas else []
        while True:
            # A fence writes even if no commit does. That shuts out a batch that was given up but may still
            # arrive, and gives WAIT something to wait for.
            fence = self._in_doubt or bool(self._replicas)
            try:
                batch = msgpack.packb((self._worker, self._number, fence, commits, reads), use_bin_type=False)
                reply, *copies = await self._line.run(batch, then=wait)
                if copies and copies[0] < self._replicas:
                    raise RedisError("Too few replicas have the change.")
            except FAILURES as error:
                if not self._in_doubt:
                    log.warning(
                        "Redis is not answering (%s). Moves wait until it does.", type(error).__name__
                    )
                self._in_doubt = True
                if time.monotonic() > give_up:
                    return None
                await asyncio.sleep(0.1)
                continue
            if self._in_doubt:
                log.info("Redis is answering again.")
                self._in_doubt = False
                self._on_recovery()
            verdicts, replies = msgpack.unpackb(reply, raw=True)
            return [*verdicts, *replies]

    def _fail(self, sent: list[_Waiting]) -> None:
        for _, _, future in (*sent, *self._commits, *self._reads):
            if not future.done():
                future.set_exception(unavailable())
        self._commits.clear()
        self._reads.clear()


def _settle(waiting: _Waiting, answer: Any) -> None:
    _, take, future = waiting
    try:
        if isinstance(answer, dict):
            log.error("Redis refused a command: %s", answer[b"err"].decode(errors="replace"))
            raise Refusal(Code.UNAVAILABLE, "The server's storage has a fault. Tell whoever runs the server.")
        result = take(answer)
    except Exception as error:  # it belongs to whoever asked, not to the batch
        if not future.done():
            future.set_exception(error)
    else:
        if not future.done():
            future.set_result(result)
