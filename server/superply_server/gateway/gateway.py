"""The listening port: `/ws` for the protocol, and plain HTTP for everything else."""

import logging
import socket
from http import HTTPStatus

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from superply_protocol import limits
from superply_protocol.codec import CODECS
from superply_server.access.door import Door
from superply_server.gateway.connection import Connection
from superply_server.gateway.pages import health_response, load_pages, page_response, respond
from superply_server.gateway.visitor import visitor
from superply_server.service.service import Service

PING_SECONDS = 20
"""Well inside the 60 seconds after which proxies tend to cut a quiet socket."""

# websockets logs what peers send, and a traceback for every stray visitor.
_quiet = logging.getLogger("superply_server.websockets")
_quiet.setLevel(logging.CRITICAL)


class Gateway:
    def __init__(self, service: Service, door: Door, rate_limit: int) -> None:
        self._service = service
        self._door = door
        self._rate_limit = rate_limit
        self._pages = load_pages()

    async def listen(self, listener: socket.socket) -> Server:
        # No origin check: a connection proves who it is with a token, never with a cookie.
        return await serve(
            self._converse,
            sock=listener,
            backlog=4096,
            process_request=self._answer_http,
            subprotocols=[Subprotocol(name) for name in CODECS],
            compression=None,
            max_size=limits.PLAYER_FRAME_BYTES,
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            close_timeout=2,
            server_header=None,
            logger=_quiet,
        )

    async def _converse(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        peer = (socket.remote_address or ("",))[0]
        try:
            who = visitor(peer, socket.request.headers, self._service.links.scheme, ())
            await Connection(socket, self._service, self._door, self._rate_limit, who).run()
        except Exception:
            logging.getLogger(__name__).exception("A connection failed.")

    async def _answer_http(self, _socket: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if path == "/ws":
            return None
        if path == "/healthz":
            return await health_response(self._service.store)
        if path in self._pages:
            return page_response(self._pages[path], request)
        if path.rstrip("/") in self._pages:  # the pages' links are relative, so the slash has to go
            return respond(HTTPStatus.FOUND, b"", more={"Location": f"..{path.rstrip('/')}"})
        return respond(HTTPStatus.NOT_FOUND, b"There is no such page.\n")
