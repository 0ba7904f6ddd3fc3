"""One worker: a store, a service and a gateway on a listening socket."""

import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from superply_server.access.door import Door
from superply_server.cli.settings import Settings
from superply_server.cli.warming import warm_up
from superply_server.gateway.gateway import Gateway
from superply_server.gateway.tls import Certificate
from superply_server.service.service import Service
from superply_server.service.waking import start_waking
from superply_server.store.address import read_address
from superply_server.store.store import Store


@asynccontextmanager
async def working(settings: Settings, listener: socket.socket) -> AsyncIterator[None]:
    """Serve for as long as the block lasts. Raises Trouble."""
    assert settings.redis, "by now the private Redis has an address too"
    address = read_address(settings.redis, settings.namespace)
    certificate = Certificate(*settings.tls) if settings.tls else None
    warm_up()
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(Store(address, settings.wait_replicas).running())
        service = Service(store, settings.links)
        service.guest_room.unlimited = not settings.rate_limit
        stack.push_async_callback(service.stop)
        start_waking(service)
        door = Door(settings.admin_key, settings.guests)
        gateway = Gateway(service, door, settings.rate_limit, settings.max_connections, settings.proxies)
        await stack.enter_async_context(gateway.listening(listener, certificate))
        yield
