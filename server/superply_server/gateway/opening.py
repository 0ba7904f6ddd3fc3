"""From the listening port to an HTTP request: accepting sockets, and reading what each one asks for."""

import asyncio
import re
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import cast

from websockets.http11 import Response

from superply_server.gateway.pages import respond
from superply_server.gateway.websocket import CLOSE_SECONDS

OPENING_SECONDS = 15
"""For a peer to send its request, and again to take the response."""
IDLE_SECONDS = 5
"""For its next request. A page is dozens of files, which would otherwise cost a TLS handshake each."""
ACCEPTED_AT_ONCE = 32
BREATH_SECONDS = 0.003
HEAD_BYTES = 32 * 1024
"""As much as nginx passes on. A school's other sites may have left large cookies."""
HEAD_PIECES = 64
END_OF_HEAD = b"\r\n\r\n"
COOKIES = re.compile(rb"\r\ncookie:[^\r]*", re.IGNORECASE)
"""Nothing here reads them. A browser sends them all in one line, and websockets refuses a line over 8 KiB."""


async def accept_all(listener: socket.socket, take: Callable[[socket.socket, str], None]) -> None:
    """For ever: give `take` each new socket, untouched, and its peer's address.

    An asyncio server would begin TLS at once, which is most of what a flood of connections costs.
    """

    def pass_on(accepted: socket.socket, peer: tuple[str, int] | None) -> None:
        if peer:
            take(accepted, peer[0])
        else:  # as on macOS, where the peer has hung up already
            accepted.close()

    listener.setblocking(False)
    while True:
        try:
            pass_on(*await asyncio.get_running_loop().sock_accept(listener))
            for _ in range(ACCEPTED_AT_ONCE):
                pass_on(*listener.accept())
        except BlockingIOError:
            continue
        except OSError:
            pass  # the peer has gone already, or no descriptor is free until another socket has closed
        await asyncio.sleep(BREATH_SECONDS)


class Opening(asyncio.Protocol):
    """A socket that speaks HTTP: one request after another, until it closes or becomes a WebSocket."""

    def __init__(self, accepted: socket.socket, tls: ssl.SSLContext | None) -> None:
        self.lost: Callable[[], object] = lambda: None
        """Is called when the socket closes, unless it has been handed over."""
        self._untouched: socket.socket | None = accepted
        self.tls = tls
        self._transport: asyncio.Transport | None = None
        self._pieces = 0
        self._unread = b""
        self._spoke_out_of_turn = False
        self._head: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._abandoned = False

    async def first_head(self) -> bytes:
        """The head of the first request. Raises OSError, which includes bad TLS and running out of time."""
        accepted, self._untouched = self._untouched, None
        assert accepted
        with suppress(OSError):
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        async with asyncio.timeout(OPENING_SECONDS):
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: self,
                accepted,
                ssl=self.tls,
                ssl_handshake_timeout=OPENING_SECONDS if self.tls else None,
                ssl_shutdown_timeout=CLOSE_SECONDS if self.tls else None,
            )
            return await self._head

    def hand_over(self) -> asyncio.Transport:
        """The transport, no longer reading. Raises OSError if it has closed."""
        if self._transport is None or self._transport.is_closing():
            raise ConnectionAbortedError
        self._transport.pause_reading()
        return self._transport

    async def answer(self, response: Response, *, last: bool) -> bytes:
        """The head of the next request. Raises OSError in time if none comes, unless the socket is `lost`."""
        self._pieces, self._unread, self._head = 0, b"", asyncio.get_running_loop().create_future()
        closing = self._send(response, last or self._spoke_out_of_turn)
        async with asyncio.timeout(OPENING_SECONDS if closing else IDLE_SECONDS):
            return await self._head

    def abandon(self) -> None:
        """Close the socket at once, however far it has come."""
        self._abandoned = True
        if self._untouched:
            self._untouched.close()
        elif self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if self._abandoned:
            self._transport.abort()

    def data_received(self, data: bytes) -> None:
        if self._transport is None or self._transport.is_closing():
            return
        if self._head.done():  # no route takes a body, and nothing else need come before the response
            self._spoke_out_of_turn = True
            self._transport.pause_reading()
            return
        self._pieces += 1
        self._unread += data[: HEAD_BYTES - len(self._unread)]
        head, end, more = self._unread.partition(END_OF_HEAD)
        if end:
            self._spoke_out_of_turn = bool(more)
            self._head.set_result(COOKIES.sub(b"", head) + end)
        elif not head[:1].isalpha():
            self._transport.abort()  # such as TLS on a plain port, which should fail at once
        elif len(head) == HEAD_BYTES or self._pieces == HEAD_PIECES:
            why = b"That request is too long. Clear this site's cookies, and try again.\n"
            self._send(respond(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, why), last=True)

    def connection_lost(self, _error: Exception | None) -> None:
        self._transport = None
        self.lost()

    def _send(self, response: Response, last: bool) -> bool:
        """Whether the socket is closing. One that has left earlier responses unread is sent no more."""
        if self._transport is None or self._transport.is_closing():
            return True
        last = last or self._transport.get_write_buffer_size() > 0
        if last and "Connection" not in response.headers:
            response.headers["Connection"] = "close"
        self._transport.write(response.serialize())
        if last:
            self._transport.close()
        return last
