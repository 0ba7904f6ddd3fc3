"""Plain HTTP on the socket's port: which path gives what."""

import asyncio
import hmac
from dataclasses import replace
from http import HTTPStatus

from websockets.http11 import Request, Response

from superply_protocol.errors import Refusal
from superply_server.access.door import Door
from superply_server.gateway.metrics import CONTENT_TYPE, Metrics
from superply_server.gateway.pages import load_pages, page_response, respond
from superply_server.service.service import Service

HEALTH_SECONDS = 2


class Site:
    def __init__(self, service: Service, door: Door, metrics: Metrics) -> None:
        self._store, self._prefix = service.store, service.links.prefix
        self._admin_key = door.admin_key
        self._metrics = metrics
        self._pages = load_pages(door.guests)

    def path_of(self, request: Request) -> str:
        """A proxy may pass the public URL's prefix on, or take it off."""
        path = request.path.partition("?")[0]
        if path.startswith(f"{self._prefix}/") and path not in self._pages:
            return path.removeprefix(self._prefix)
        return path

    async def answer(self, request: Request) -> Response:
        response = await self._response(request)
        return replace(response, body=b"") if request.method == "HEAD" else response

    async def _response(self, request: Request) -> Response:
        path = self.path_of(request)
        if path == "/healthz":
            return await self._health()
        if path == "/metrics":
            return await self._metrics_for(request)
        if path in self._pages:
            return page_response(self._pages[path], request)
        # The pages' links are relative, so a page must lose its final slash and the prefix must gain one.
        if path.rstrip("/") in self._pages:
            return respond(HTTPStatus.FOUND, b"", more={"Location": f"..{path.rstrip('/')}"})
        if self._prefix and path == self._prefix:
            return respond(HTTPStatus.FOUND, b"", more={"Location": f"{path}/"})
        return respond(HTTPStatus.NOT_FOUND, b"There is no such page.\n")

    async def _health(self) -> Response:
        try:
            await asyncio.wait_for(self._store.read("EXISTS", "clock"), HEALTH_SECONDS)
        except (Refusal, TimeoutError):
            return respond(HTTPStatus.SERVICE_UNAVAILABLE, b"Redis is not answering.\n")
        return respond(HTTPStatus.OK, b"OK\n")

    async def _metrics_for(self, request: Request) -> Response:
        scheme, _, key = "".join(request.headers.get_all("Authorization")).partition(" ")
        given, wanted = (text.encode(errors="surrogateescape") for text in (key.strip(), self._admin_key))
        if scheme.lower() == "bearer" and hmac.compare_digest(given, wanted):
            return respond(HTTPStatus.OK, await self._metrics.text(), CONTENT_TYPE)
        advice = b"Send the admin key, as the header 'Authorization: Bearer KEY'.\n"
        return respond(HTTPStatus.UNAUTHORIZED, advice, more={"WWW-Authenticate": "Bearer"})
