"""Floods below the level of requests: one read from a socket can hold 40,000 tiny frames."""

import asyncio
import time

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import Event

from superply_server.access.allowance import Allowance

SLICE_BYTES = 512
SECONDS_A_PASS = 0.0005
SCRAP_BYTES = 512
SCRAPS_PER_SECOND, SCRAP_BURST = 20, 100
"""Scraps are WebSocket pings and pongs, and small pieces of a message. The rate limit never sees them."""


class MeteredSocket(ServerConnection):
    """Parses a little of what has arrived in each pass of the event loop, and drops a peer that floods."""

    _unread: bytearray | None = None
    _stalled = False
    _scraps: Allowance | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.recv_messages.resume = self._go_on

    def data_received(self, data: bytes) -> None:
        if self._unread is not None:  # TLS may have decrypted more before it was paused
            self._unread += data
        elif len(data) <= SLICE_BYTES:
            super().data_received(data)
        else:
            self._unread = bytearray(data)
            self.transport.pause_reading()
            self._parse_a_little()

    def _parse_a_little(self) -> None:
        until = time.monotonic() + SECONDS_A_PASS
        while not self.transport.is_closing():
            if self.recv_messages.paused:  # the messages parsed so far are still waiting for their turn
                self._stalled = True
                return
            if not self._unread:
                self._unread = None
                self.transport.resume_reading()
                return
            super().data_received(bytes(self._unread[:SLICE_BYTES]))
            del self._unread[:SLICE_BYTES]
            if time.monotonic() > until:
                self.loop.call_soon(self._parse_a_little)
                return

    def _go_on(self) -> None:
        """In place of websockets' own, which would read more while there is still some to parse."""
        if self._unread is None:
            self.transport.resume_reading()
        elif self._stalled:
            self._stalled = False
            self.loop.call_soon(self._parse_a_little)

    def eof_received(self) -> None:
        if self._unread:
            self._unread.clear()
        super().eof_received()

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame) and (
            event.opcode in (Opcode.PING, Opcode.PONG) or (not event.fin and len(event.data) < SCRAP_BYTES)
        ):
            self._scraps = self._scraps or Allowance(SCRAPS_PER_SECOND, SCRAP_BURST)
            if not self._scraps.take():
                self.transport.abort()
        super().process_event(event)
