"""One WebSocket: frames in, replies out, and the limits on both."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.protocol import State

from superply_protocol import limits
from superply_protocol.codec import CODECS
from superply_protocol.errors import Code, Refusal
from superply_protocol.messages import read_request
from superply_protocol.messages.base import Request
from superply_protocol.messages.pushes import SIGNED_OUT
from superply_server.access.allowance import Allowance
from superply_server.access.door import Door
from superply_server.access.rules import TEACHERS
from superply_server.gateway.visitor import Visitor
from superply_server.service.service import Service
from superply_server.service.session import Session

MOST_WAITING = 1000
MOST_UNSENT = 256 * 1024
"""Bytes that a player may leave unread. A teacher's downloads may take more."""
MOST_UNSENT_TO_TEACHERS = 16 * 1024 * 1024
UNQUEUED_FRAMES = (1, 10)
"""A second, and at once. Within this a guest need not queue, since it may be a student on the way in."""
FLOOD = 1000
"""Requests over the rate, after which the connection is closed. Ten a second are forgiven."""

log = logging.getLogger(__name__)


class Connection:
    """Requests are carried out one at a time, in order. Only a ping goes ahead of the others."""

    def __init__(
        self, socket: ServerConnection, service: Service, door: Door, rate: int, visitor: Visitor
    ) -> None:
        self.codec = CODECS[socket.subprotocol or ""]
        self._socket = socket
        self._door = door
        self._address = visitor.address
        self._session = Session(service, self, visitor.reached_at)
        self._allowance = Allowance(rate, max(limits.REQUEST_BURST, rate)) if rate else None
        self._patience: Allowance | None = None
        self._waiting: deque[Request[Any]] = deque()
        self._working: asyncio.Task[None] | None = None
        self._most_unsent = MOST_UNSENT
        self._unqueued = Allowance(*UNQUEUED_FRAMES)
        self._closing = False

    async def run(self) -> None:
        silence = asyncio.get_running_loop().call_later(limits.HELLO_SECONDS, self._close_if_silent)
        try:
            with suppress(ConnectionClosed):
                async for frame in self._socket:
                    if self._session.role in (None, "guest") and not self._unqueued.take():
                        await self._session.service.guest_turns.pass_through()
                    if not self._closing:
                        self._receive(frame)
                    if self._patience:
                        await asyncio.sleep(0)  # a flood must not keep the loop to itself
        finally:
            silence.cancel()
            self._waiting.clear()
            if self._working:
                await asyncio.wait([self._working])
            self._session.close()

    def _receive(self, frame: str | bytes) -> None:
        id = None
        try:
            allowed = self._allowance is None or self._allowance.take()
            if not allowed:
                self._lose_patience()
            message = self.codec.decode(frame)
            id = message["id"] if type(message.get("id")) is int else None
            if not allowed or len(self._waiting) >= MOST_WAITING:
                raise Refusal(Code.TOO_FAST, "That is too many requests at once. Slow down.")
            request = read_request(message)
        except Refusal as refusal:
            self._refuse(id, refusal)
            return
        if request.type == "ping" and self._session.role:
            self._reply({"type": "ok", "re": id, "now": self._session.service.time_of_day()})
            return
        self._waiting.append(request)
        if self._working is None:
            self._working = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._waiting:
            request = self._waiting.popleft()
            self._session.begin_request()
            try:
                reply = await self._door.answer(self._session, request, self._address)
                if request.type == "hello" and self._session.role in TEACHERS:
                    self._make_room_for_files()
                self._reply({**reply.to_wire(), "re": request.id})
            except Refusal as refusal:
                self._refuse(request.id, refusal)
            except Exception:
                log.exception("A %s request failed.", request.type)
                self._refuse(request.id, Refusal(Code.UNAVAILABLE, "Something went wrong on the server."))
            self._session.end_request()
        self._working = None

    def _make_room_for_files(self) -> None:
        self._socket.protocol.max_message_size = limits.TEACHER_FRAME_BYTES
        self._most_unsent = MOST_UNSENT_TO_TEACHERS

    def _refuse(self, id: int | None, refusal: Refusal) -> None:
        error = {"type": "error", "code": str(refusal.code), "message": refusal.message}
        self._reply(error if id is None else {**error, "re": id})

    def _reply(self, message: dict[str, Any]) -> None:
        self._frame(self.codec.encode(message))
        self._flush()

    def send(self, frame: bytes) -> None:
        self._frame(frame)
        if self._working:  # its reply is likely to follow at once, and can share the write
            asyncio.get_running_loop().call_soon(self._flush)
        else:
            self._flush()

    def _frame(self, frame: bytes) -> None:
        # Straight to websockets' protocol, as its broadcast() does: send() would wait on a stalled peer.
        protocol = self._socket.protocol
        if protocol.state is State.OPEN:
            (protocol.send_text if self.codec.text else protocol.send_binary)(frame)

    def _flush(self) -> None:
        transport, data = self._socket.transport, b"".join(self._socket.protocol.data_to_send())
        if not data or transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._most_unsent:
            transport.abort()  # a close frame would only join the queue
        else:
            transport.write(data)

    def sign_out(self, reason: str) -> None:
        self._close(SIGNED_OUT, reason)

    def _lose_patience(self) -> None:
        self._patience = self._patience or Allowance(10, FLOOD)
        if not self._patience.take():
            self._close(CloseCode.POLICY_VIOLATION, "Too many requests.")

    def _close_if_silent(self) -> None:
        if self._session.player:
            return
        if self._working:
            asyncio.get_running_loop().call_later(1, self._close_if_silent)
        else:
            self._close(CloseCode.POLICY_VIOLATION, f"Say hello within {limits.HELLO_SECONDS} seconds.")

    def _close(self, code: int, reason: str) -> None:
        if not self._closing:
            self._closing = True
            self._waiting.clear()
            fitting = reason.encode()[:123].decode(errors="ignore")  # all that a close frame holds
            self._session.service.in_background(self._socket.close(code, fitting))
