"""An open WebSocket: websockets' Sans-I/O protocol on an asyncio transport.

The library's own asyncio layer parses all that one read brings, which can be 40,000 tiny frames, and its
`send` waits on a peer that has stopped reading. Here little is read at a time, and nothing ever waits.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from superply_protocol import limits
from superply_server.service.allowance import Allowance

PING_SECONDS = 20
"""Well inside the 60 seconds after which proxies tend to cut a quiet socket."""
BYTES_PER_PING = 128 * 1024
"""What a very slow link carries between two pings. A ping has to wait behind a file."""
CLOSE_SECONDS = 2
MOST_UNSENT = 256 * 1024
MOST_UNSENT_WITH_FILES = 16 * 1024 * 1024
SCRAP_BYTES = 512
SCRAPS_PER_SECOND, SCRAP_BURST = 20, 100
"""Scraps are WebSocket pings and pongs, and small pieces of a message. The rate limit never sees them."""

# What is read in one pass of the event loop. All sockets share these, since each read is copied out at once.
# They are views, since asyncio's TLS reads into slices of them, and a slice of a bytearray is a copy.
_READ, _READ_WITH_FILES = memoryview(bytearray(256)), memoryview(bytearray(16 * 1024))

QUIET = logging.getLogger("superply_server.websockets")
"""For websockets, which logs what peers send."""
QUIET.setLevel(logging.CRITICAL)

Listener = Callable[[str | bytes | None], None]
"""Is given each message, and None for whatever else the peer has made this worker attend to."""


class WebSocket(asyncio.BufferedProtocol):
    def __init__(self, transport: asyncio.Transport, acceptance: Response) -> None:
        """Sends the response that accepts the handshake. `transport` is not reading."""
        transport.write(acceptance.serialize())
        self.subprotocol = acceptance.headers["Sec-WebSocket-Protocol"]
        self._loop = asyncio.get_running_loop()
        self._transport = transport
        self._protocol = ServerProtocol(state=State.OPEN, max_size=limits.PLAYER_FRAME_BYTES, logger=QUIET)
        self._buffer, self._most_unsent = _READ, MOST_UNSENT
        self._listener: Listener | None = None
        self._frames: deque[Frame | None] = deque()
        self._pieces: list[Frame] = []
        self._scraps: Allowance | None = None
        self._held = False
        self._heard = True
        self._pings_excused = 0
        self._timer = self._loop.call_later(PING_SECONDS, self._keep_alive)
        self._closing = False
        self._closed = self._loop.create_future()

    async def run(self, listener: Listener) -> None:
        """Returns when the socket has closed, for whatever reason."""
        self._listener = listener
        self._transport.set_protocol(self)
        try:
            self._go_on()
            await self._closed
        finally:
            self._listener = None
            self._timer.cancel()
            self._transport.abort()

    def make_room_for_files(self) -> None:
        self._protocol.max_message_size = limits.TEACHER_FRAME_BYTES
        self._buffer, self._most_unsent = _READ_WITH_FILES, MOST_UNSENT_WITH_FILES

    def hold(self) -> None:
        """For the listener: give it nothing more, and read nothing more, until `release`."""
        self._held = True

    def release(self) -> None:
        self._held = False
        self._go_on()

    def write(self, message: bytes, text: bool) -> None:
        """It leaves with the next `flush`."""
        if self._protocol.state is State.OPEN:
            (self._protocol.send_text if text else self._protocol.send_binary)(message)

    def flush(self) -> None:
        """A peer that has left too much unread is dropped."""
        data, transport = b"".join(self._protocol.data_to_send()), self._transport
        if not data or transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._most_unsent:
            transport.abort()  # a close frame would only join the queue
        else:
            transport.write(data)
            self._pings_excused += len(data) // BYTES_PER_PING

    def close(self, code: int, reason: str = "") -> None:
        """The listener gets no more messages."""
        if self._protocol.state is State.OPEN:
            fitting = reason.encode()[:123].decode(errors="ignore")  # all that a close frame holds
            self._protocol.send_close(code, fitting)
            self._wind_up()

    def abort(self) -> None:
        self._transport.abort()

    def get_buffer(self, _hint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, size: int) -> None:
        self._heard = True
        filled = size == len(self._buffer)
        self._protocol.receive_data(bytes(self._buffer[:size]))
        frames = cast(list[Frame], self._protocol.events_received())
        self._frames.extend(frames if frames or filled else [None])
        self._deliver()
        if self._protocol.state is not State.OPEN:
            self._wind_up()
        if self._transport.is_closing():
            return
        if self._held or self._protocol.eof_sent:
            self._transport.pause_reading()
        elif filled:
            self._transport.pause_reading()
            self._loop.call_soon(self._go_on)

    def connection_lost(self, _error: Exception | None) -> None:
        if not self._closed.done():
            self._closed.set_result(None)

    def _go_on(self) -> None:
        self._deliver()
        if not (self._held or self._protocol.eof_sent or self._transport.is_closing()):
            self._transport.resume_reading()

    def _deliver(self) -> None:
        while self._frames and self._listener and not self._held and not self._transport.is_closing():
            frame = self._frames.popleft()
            self._listener(self._message(frame) if frame else None)

    def _message(self, frame: Frame) -> str | bytes | None:
        """The message that this frame completes, if there is one for the listener."""
        control = frame.opcode in (Opcode.PING, Opcode.PONG, Opcode.CLOSE)
        if control or (not frame.fin and len(frame.data) < SCRAP_BYTES):
            self._count_scrap()
        if control or self._closing:
            self.flush()  # the protocol has answered it
            return None
        if not frame.fin:
            self._pieces.append(frame)
            return None
        opcode, data = frame.opcode, bytes(frame.data)
        if self._pieces:
            pieces, self._pieces = [*self._pieces, frame], []
            opcode, data = pieces[0].opcode, b"".join(piece.data for piece in pieces)
        try:
            return data.decode() if opcode is Opcode.TEXT else data
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA, "Text must be UTF-8.")
            return None

    def _count_scrap(self) -> None:
        self._scraps = self._scraps or Allowance(SCRAPS_PER_SECOND, SCRAP_BURST)
        if not self._scraps.take():
            self._transport.abort()

    def _wind_up(self) -> None:
        """One side has begun to close. Hanging up with bytes unread could keep our reason from the peer."""
        self.flush()
        if self._protocol.close_rcvd:
            self._transport.close()
        elif self._protocol.eof_sent and self._transport.can_write_eof() and not self._transport.is_closing():
            self._transport.write_eof()
        if not self._closing:
            self._closing = True
            self._timer.cancel()
            self._timer = self._loop.call_later(CLOSE_SECONDS, self._transport.abort)

    def _keep_alive(self) -> None:
        if not (self._heard or self._held or self._pings_excused):
            self._transport.abort()
            return
        self._heard, self._pings_excused = False, max(0, self._pings_excused - 1)
        self._protocol.send_ping(b"")
        self.flush()
        self._timer = self._loop.call_later(PING_SECONDS, self._keep_alive)
