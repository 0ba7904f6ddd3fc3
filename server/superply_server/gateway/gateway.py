"""The listening port: `/ws` for the protocol, and plain HTTP for everything else."""

import asyncio
import hmac
import logging
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from superply_protocol import limits
from superply_protocol.codec import CODECS
from superply_server.access.door import Door
from superply_server.gateway import metrics
from superply_server.gateway.connection import Connection
from superply_server.gateway.metering import MeteredSocket
from superply_server.gateway.pages import health_response, load_pages, page_response, respond
from superply_server.gateway.sweeping import sweep
from superply_server.gateway.tls import Certificate
from superply_server.gateway.visitor import Network, visitor
from superply_server.service.service import Service

PING_SECONDS = 20
"""Well inside the 60 seconds after which proxies tend to cut a quiet socket."""

# websockets logs what peers send, and a traceback for every stray visitor.
_quiet = logging.getLogger("superply_server.websockets")
_quiet.setLevel(logging.CRITICAL)


class Gateway:
    def __init__(self, service: Service, door: Door, rate_limit: int, proxies: Sequence[Network]) -> None:
        self._service = service
        self._door = door
        self._rate_limit = rate_limit
        self._proxies = proxies
        self._pages = load_pages(door.guests)
        self._metrics = metrics.Metrics(service)
        self._visits = 0

    @asynccontextmanager
    async def listening(
        self, listener: socket.socket, certificate: Certificate | None
    ) -> AsyncIterator[None]:
        # No origin check: a connection proves who it is with a token, never with a cookie.
        async with serve(
            self._converse,
            sock=listener,
            backlog=4096,
            ssl=certificate.context if certificate else None,
            process_request=self._answer_http,
            subprotocols=[Subprotocol(name) for name in CODECS],
            create_connection=MeteredSocket,
            compression=None,
            max_size=limits.PLAYER_FRAME_BYTES,
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            close_timeout=2,
            server_header=None,
            logger=_quiet,
        ):
            sweeping = sweep(lambda: (self._metrics.connections, self._visits - self._metrics.connections))
            tasks = [asyncio.create_task(self._metrics.run()), asyncio.create_task(sweeping)]
            if certificate:
                tasks.append(asyncio.create_task(certificate.follow_renewals()))
            try:
                yield
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    async def _converse(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        peer = (socket.remote_address or ("",))[0]
        self._metrics.connections += 1
        try:
            who = visitor(peer, socket.request.headers, self._service.links.scheme, self._proxies)
            await Connection(socket, self._service, self._door, self._rate_limit, who).run()
        except Exception:
            logging.getLogger(__name__).exception("A connection failed.")
        finally:
            self._metrics.connections -= 1

    async def _answer_http(self, _socket: ServerConnection, request: Request) -> Response | None:
        self._visits += 1
        path = request.path.partition("?")[0]
        # A proxy may pass the public URL's prefix on, or take it off.
        prefix = self._service.links.prefix
        if prefix and path.startswith(f"{prefix}/") and path not in self._pages:
            path = path.removeprefix(prefix)
        if path == "/ws":
            await self._service.arrivals.pass_through()
            return None
        if path == "/healthz":
            return await health_response(self._service.store)
        if path == "/metrics":
            return await self._metrics_response(request)
        if path in self._pages:
            return page_response(self._pages[path], request)
        # The pages' links are relative, so a page must lose its final slash and the prefix must gain one.
        if path.rstrip("/") in self._pages:
            return respond(HTTPStatus.FOUND, b"", more={"Location": f"..{path.rstrip('/')}"})
        if prefix and path == prefix:
            return respond(HTTPStatus.FOUND, b"", more={"Location": f"{prefix}/"})
        return respond(HTTPStatus.NOT_FOUND, b"There is no such page.\n")

    async def _metrics_response(self, request: Request) -> Response:
        scheme, _, key = "".join(request.headers.get_all("Authorization")).partition(" ")
        given, wanted = (
            text.encode(errors="surrogateescape") for text in (key.strip(), self._door.admin_key)
        )
        if scheme.lower() == "bearer" and hmac.compare_digest(given, wanted):
            return respond(HTTPStatus.OK, await self._metrics.text(), metrics.CONTENT_TYPE)
        advice = b"Send the admin key, as the header 'Authorization: Bearer KEY'.\n"
        return respond(HTTPStatus.UNAUTHORIZED, advice, more={"WWW-Authenticate": "Bearer"})
