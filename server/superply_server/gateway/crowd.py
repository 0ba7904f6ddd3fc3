"""How many sockets a worker holds, and who gives way when it can hold no more.

A *stranger* is any socket that is not known to be a student's, a teacher's or a big screen's: a page being
fetched, a guest, or a student on the way in. Only strangers give way, and first those of the address that has
the most. So no address needs a limit of its own, which a whole school would have to fit in.
"""

import logging
import sys
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from websockets.frames import CloseCode

from superply_server.service.allowance import Allowance

OTHER_FILES = 200
"""Descriptors kept for Redis and the pool, and for sockets that are on their way out."""

log = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Place:
    """One socket's."""

    address: str
    send_away: Callable[[CloseCode], object] = lambda _code: None
    known: bool = False


class Crowd:
    def __init__(self, most: int) -> None:
        self.most = most
        self.dropped = 0
        self._places: set[Place] = set()
        self._strangers: dict[str, OrderedDict[Place, None]] = {}
        self._addresses_with: dict[int, set[str]] = {}  # so many strangers
        self._warnings = Allowance(1 / 60, 1)

    def __len__(self) -> int:
        return len(self._places)

    def admit(self, place: Place) -> None:
        """If that makes one too many, a stranger is dropped. It may be this one."""
        self._places.add(place)
        self._add_stranger(place)
        if len(self._places) > self.most:
            fullest = next(iter(self._addresses_with[max(self._addresses_with)]))
            oldest = next(iter(self._strangers[fullest]))
            self.leave(oldest)
            oldest.send_away(CloseCode.TRY_AGAIN_LATER)
            self.dropped += 1
            if self._warnings.take():
                log.warning(
                    "This worker has the %d connections that it takes, and is dropping guests'. "
                    "To take more, raise --max-connections and the limit on open files, or add workers.",
                    self.most,
                )

    def move(self, place: Place, address: str) -> None:
        """A proxy has said whose stranger this is."""
        if place in self._places:
            self._remove_stranger(place)
            place.address = address
            self._add_stranger(place)

    def vouch_for(self, place: Place) -> None:
        """It is a stranger no more."""
        if place in self._places:
            self._remove_stranger(place)
            place.known = True

    def leave(self, place: Place) -> None:
        if place in self._places:
            self._places.remove(place)
            if not place.known:
                self._remove_stranger(place)

    def _add_stranger(self, place: Place) -> None:
        strangers = self._strangers.setdefault(place.address, OrderedDict())
        strangers[place] = None
        self._recount(place.address, len(strangers) - 1, len(strangers))

    def _remove_stranger(self, place: Place) -> None:
        strangers = self._strangers[place.address]
        del strangers[place]
        self._recount(place.address, len(strangers) + 1, len(strangers))

    def _recount(self, address: str, before: int, now: int) -> None:
        if before:
            self._addresses_with[before].remove(address)
            if not self._addresses_with[before]:
                del self._addresses_with[before]
        if now:
            self._addresses_with.setdefault(now, set()).add(address)
        else:
            del self._strangers[address]


def make_room_for(sockets: int) -> int:
    """Raise the limit on open files, which is usually 1,024. Returns how many of the sockets fit."""
    if sys.platform == "win32":
        return sockets
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (sockets + OTHER_FILES, hard, 10_240):  # macOS refuses what it calls its hard limit
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            soft = max(soft, wanted)
            break
    return max(1, min(sockets, soft - OTHER_FILES))
