"""Keeping a record in the cache through a rush of requests for it, although no view is watching it."""

import asyncio
from typing import Any

from superply_server.store.cache import Cache
from superply_server.store.records import Kind

HOLD_SECONDS = 20


class _Holder:
    def changed(self) -> None:
        pass


_HOLDER = _Holder()


def hold(cache: Cache, kind: Kind[Any], id: str) -> None:
    key = kind.key(id)
    if key not in cache.watched or _HOLDER not in cache.watched[key].watchers:
        cache.watch(kind, key, _HOLDER)
        asyncio.get_running_loop().call_later(HOLD_SECONDS, cache.unwatch, key, _HOLDER)
