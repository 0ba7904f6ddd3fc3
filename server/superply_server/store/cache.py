"""The records that somebody on this worker is watching, kept up to date. Nothing else is cached."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

from superply_protocol.errors import Refusal
from superply_server.store.batches import MOST_READS, Batches
from superply_server.store.records import Kind, Stored, read_record

T = TypeVar("T")
RECHECK_SECONDS = 3
RECHECK_AT_ONCE = 1000

log = logging.getLogger(__name__)


class Watcher(Protocol):
    def changed(self) -> None:
        """A watched record has been loaded, or has changed. Must return quickly, and not unwatch."""


class Watched:
    __slots__ = ("kind", "stored", "watchers")

    def __init__(self, kind: Kind[Any]) -> None:
        self.kind = kind
        self.stored: Stored | None = None  # until it is loaded
        self.watchers: set[Watcher] = set()


class Cache:
    def __init__(self, batches: Batches) -> None:
        self._batches = batches
        self._doubted = asyncio.Event()
        self.watched: dict[str, Watched] = {}

    def watch(self, kind: Kind[Any], key: str, watcher: Watcher) -> Watched:
        watched = self.watched.get(key)
        if watched is None:
            watched = self.watched[key] = Watched(kind)
            self.refresh([key])
        watched.watchers.add(watcher)
        return watched

    def unwatch(self, key: str, watcher: Watcher) -> None:
        watchers = self.watched[key].watchers
        watchers.discard(watcher)
        if not watchers:
            del self.watched[key]

    def held(self, key: str) -> Stored | None:
        watched = self.watched.get(key)
        return watched.stored if watched else None

    async def peek(self, kind: Kind[T], key: str) -> T | None:
        """The value as it is or lately was."""
        value: T | None = (self.held(key) or await self.load(kind, key)).value
        return value

    def load(self, kind: Kind[Any], key: str) -> "asyncio.Future[Stored]":
        """The record as it is in Redis now."""
        return self._batches.read(("HGETALL", key), partial(self._loaded, kind, key))

    def _loaded(self, kind: Kind[Any], key: str, reply: list[bytes]) -> Stored:
        held = self.held(key)
        if held and reply and held.tag.encode() == reply[reply.index(b"tag") + 1]:
            return held
        stored = read_record(kind, reply)
        self.take(key, stored)
        return stored

    def take(self, key: str, stored: Stored) -> None:
        """Redis has just said that this is the record."""
        watched = self.watched.get(key)
        if watched and (watched.stored is None or watched.stored.tag != stored.tag):
            watched.stored = stored
            for watcher in watched.watchers:
                watcher.changed()

    def refresh(self, keys: Iterable[str]) -> None:
        """Load again, in the background, those of these records that are watched."""
        for key in keys:
            if watched := self.watched.get(key):
                self.load(watched.kind, key).add_done_callback(_left_to_the_recheck)

    def doubt(self) -> None:
        """Notices may have been missed, so check everything."""
        self._doubted.set()

    async def recheck(self) -> None:
        """For ever: compare tags with Redis, since a notice is only a hint."""
        rota = iter(list(self.watched))
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(RECHECK_SECONDS):
                    await self._doubted.wait()
            if doubted := self._doubted.is_set():
                self._doubted.clear()
                keys = list(self.watched)
            elif not (keys := list(islice(rota, RECHECK_AT_ONCE))):
                rota = iter(list(self.watched))
                keys = list(islice(rota, RECHECK_AT_ONCE))
            try:
                for start in range(0, len(keys), MOST_READS):
                    await self._compare(keys[start : start + MOST_READS])
            except Refusal:
                if doubted:
                    self.doubt()

    async def _compare(self, keys: list[str]) -> None:
        tags = await asyncio.gather(*(self._batches.read(("HGET", key, "tag")) for key in keys))
        for key, tag in zip(keys, tags, strict=True):
            held = self.held(key)
            if held is None or held.tag.encode() != (tag or b""):
                self.refresh([key])


def _left_to_the_recheck(loading: "asyncio.Future[Stored]") -> None:
    error = None if loading.cancelled() else loading.exception()
    if error and not isinstance(error, Refusal):
        log.error("A stored record could not be read.", exc_info=error)
