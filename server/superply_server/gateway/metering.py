"""Floods below the level of requests: one read from a socket can hold 40,000 tiny frames."""

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import Event

from superply_protocol import limits
from superply_server.access.allowance import Allowance

SLICE_BYTES = 2048
MOST_UNREAD = 2 * limits.TEACHER_FRAME_BYTES
SCRAP_BYTES = 512
SCRAPS_PER_SECOND, SCRAP_BURST = 20, 500
"""Scraps are WebSocket pings and pongs, and small pieces of a message. The rate limit never sees them."""


class MeteredSocket(ServerConnection):
    """Parses one slice of what has arrived in each pass of the event loop, and drops a peer that floods."""

    _unread: bytearray | None = None
    _scraps: Allowance | None = None

    def data_received(self, data: bytes) -> None:
        if self._unread is None:
            if len(data) <= SLICE_BYTES:
                return super().data_received(data)
            self._unread = bytearray()
            self.loop.call_soon(self._parse_a_slice)
        self._unread += data
        if len(self._unread) > MOST_UNREAD:
            return self.transport.abort()
        return self.transport.pause_reading()

    def _parse_a_slice(self) -> None:
        assert self._unread is not None
        if self.transport.is_closing():
            self._unread = None
        elif self.recv_messages.paused:  # the messages parsed so far are still waiting for their turn
            self.loop.call_later(0.01, self._parse_a_slice)
        elif self._unread:
            super().data_received(bytes(self._unread[:SLICE_BYTES]))
            del self._unread[:SLICE_BYTES]
            self.loop.call_soon(self._parse_a_slice)
        else:
            self._unread = None
            self.transport.resume_reading()

    def eof_received(self) -> None:
        self._unread = None if self._unread is None else bytearray()
        super().eof_received()

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame) and (
            event.opcode in (Opcode.PING, Opcode.PONG) or (not event.fin and len(event.data) < SCRAP_BYTES)
        ):
            self._scraps = self._scraps or Allowance(SCRAPS_PER_SECOND, SCRAP_BURST)
            if not self._scraps.take():
                self.transport.abort()
        super().process_event(event)
