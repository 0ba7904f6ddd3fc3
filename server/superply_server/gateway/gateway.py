"""The listening port, and each socket's way through it: `/ws` for the protocol, plain HTTP for the rest."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from http import HTTPStatus

from websockets.frames import CloseCode
from websockets.http11 import Request
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from superply_protocol.codec import CODECS
from superply_server.access.door import Door
from superply_server.gateway.connection import Connection
from superply_server.gateway.crowd import Crowd, Place, make_room_for
from superply_server.gateway.metrics import Metrics
from superply_server.gateway.opening import Opening, accept_all
from superply_server.gateway.pages import respond
from superply_server.gateway.site import Site
from superply_server.gateway.sweeping import sweep
from superply_server.gateway.tls import Certificate
from superply_server.gateway.visitor import Network, Visitor, read_peer, visitor
from superply_server.gateway.websocket import QUIET, WebSocket
from superply_server.service.service import Service
from superply_server.service.turnstile import ARRIVALS, PAGES, SOCKETS

SUBPROTOCOLS = [Subprotocol(name) for name in CODECS]
TLS_COUNTS_AS = 4
"""Sockets, at the turnstile."""
STOP_SECONDS = 5
"""For the requests under way when the worker stops. None of them has been acknowledged."""

log = logging.getLogger(__name__)


class Gateway:
    def __init__(
        self, service: Service, door: Door, rate_limit: int, max_connections: int, proxies: Sequence[Network]
    ) -> None:
        self._service = service
        self._door = door
        self._rate_limit = rate_limit
        self._proxies = proxies
        self._crowd = Crowd(make_room_for(max_connections))
        self._metrics = Metrics(service, self._crowd)
        self._site = Site(service, door, self._metrics)
        self._visits: dict[asyncio.Task[None], Place] = {}

    @asynccontextmanager
    async def listening(
        self, listener: socket.socket, certificate: Certificate | None
    ) -> AsyncIterator[None]:
        take = partial(self._take, certificate.context if certificate else None)
        chores = [accept_all(listener, take), self._metrics.run(), sweep(self._metrics)]
        if certificate:
            chores.append(certificate.follow_renewals())
        tasks = [asyncio.create_task(chore) for chore in chores]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            listener.close()
            for place in self._visits.values():
                place.send_away(CloseCode.GOING_AWAY)
            while self._visits:
                _, late = await asyncio.wait(self._visits, timeout=STOP_SECONDS)
                for visit in late:
                    visit.cancel()

    def _take(self, tls: ssl.SSLContext | None, accepted: socket.socket, peer: str) -> None:
        address, proxied = read_peer(peer, self._proxies)
        opening, place = Opening(accepted, tls), Place(address)
        visit = asyncio.create_task(self._visit(opening, place, proxied))
        opening.lost = visit.cancel  # which gives up any place in a queue
        place.send_away = lambda _code: visit.cancel()
        visit.add_done_callback(partial(self._ended, opening))
        self._visits[visit] = place
        self._crowd.admit(place)

    def _ended(self, opening: Opening, visit: "asyncio.Task[None]") -> None:
        opening.abandon()
        self._crowd.leave(self._visits.pop(visit))
        if not visit.cancelled() and visit.exception():
            log.error("A connection failed.", exc_info=visit.exception())

    async def _visit(self, opening: Opening, place: Place, proxied: bool) -> None:
        try:
            opened = await self._open(opening, place, proxied)
        except (OSError, asyncio.CancelledError):  # kept by the task, the error would hold it in a cycle
            return
        self._metrics.connections += 1
        try:
            await Connection(*opened, place, self._crowd, self._service, self._door, self._rate_limit).run()
        finally:
            self._metrics.connections -= 1
            self._metrics.closed += 1

    async def _open(self, opening: Opening, place: Place, proxied: bool) -> tuple[WebSocket, Visitor]:
        """Answers requests until one is for a WebSocket. Raises OSError."""
        turnstile, peer = self._service.turnstile, place.address
        if not proxied:  # a proxy's socket is nobody's until a request says whose
            await turnstile.pass_through(SOCKETS, peer, TLS_COUNTS_AS if opening.tls else 1)
        head = await opening.first_head()
        while True:
            # No origin check: a connection proves who it is with a token, never with a cookie.
            handshake = ServerProtocol(subprotocols=SUBPROTOCOLS, logger=QUIET)
            handshake.receive_data(head)
            handshake.parser.close()  # it is in a cycle, which a flood would leave to the collector
            request = next(iter(handshake.events_received()), None)
            if not isinstance(request, Request):
                unreadable = respond(HTTPStatus.BAD_REQUEST, b"That request could not be read.\n")
                head = await opening.answer(unreadable, last=True)
                continue
            if proxied:
                self._crowd.move(place, self._visitor(peer, request).address)
            if self._site.path_of(request) != "/ws":
                await turnstile.pass_through(PAGES, place.address)
                head = await opening.answer(await self._site.answer(request), last=_is_last(request))
                continue
            await turnstile.pass_through(ARRIVALS, place.address)
            response = handshake.accept(request)
            if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                return WebSocket(opening.hand_over(), response), self._visitor(peer, request)
            head = await opening.answer(response, last=True)

    def _visitor(self, peer: str, request: Request) -> Visitor:
        return visitor(peer, request.headers, self._service.links.scheme, self._proxies)


def _is_last(request: Request) -> bool:
    return request.protocol != "HTTP/1.1" or "close" in "".join(request.headers.get_all("Connection")).lower()
