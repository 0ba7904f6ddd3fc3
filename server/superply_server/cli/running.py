"""Putting a server together, and taking it apart again in the right order."""

import asyncio
import errno
import os
import signal
import socket
import sys
from contextlib import AsyncExitStack, suppress

from superply_server.access.door import Door
from superply_server.cli.greeting import greet, say
from superply_server.cli.logs import start_logging
from superply_server.cli.settings import Settings
from superply_server.gateway.gateway import Gateway
from superply_server.service.links import Links
from superply_server.service.service import Service
from superply_server.service.waking import start_waking
from superply_server.store.address import read_address
from superply_server.store.private import private_redis
from superply_server.store.store import Store
from superply_server.trouble import Trouble


def run(settings: Settings) -> None:
    start_logging()
    with _bind(settings.host, settings.port) as listener:
        if sys.platform == "win32":
            asyncio.run(_serve(settings, listener))
        else:
            import uvloop

            _allow_many_connections()
            uvloop.run(_serve(settings, listener))


async def _serve(settings: Settings, listener: socket.socket) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, where Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    async with AsyncExitStack() as stack:
        url = settings.redis or await stack.enter_async_context(private_redis(settings.data_dir, say))
        store = await stack.enter_async_context(Store(read_address(url, settings.namespace)).running())
        service = Service(store, Links(host=settings.host, port=listener.getsockname()[1]))
        stack.push_async_callback(service.stop)
        start_waking(service)
        gateway = Gateway(service, Door(settings.admin_key, settings.guests), settings.rate_limit)
        await stack.enter_async_context(await gateway.listen(listener))
        greet(settings, listener.getsockname()[1])
        await stopping.wait()


def _bind(host: str, port: int) -> socket.socket:
    """Take the port before anything else is started, since it is the likeliest thing to fail."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Trouble(
                f"Port {port} is already in use; stop what is using it, or pass another --port."
            ) from None
        why = os.strerror(error.errno).lower() if error.errno and error.errno > 0 else "no such address"
        raise Trouble(f"Cannot listen on {host} port {port} ({why}); check --host and --port.") from None


def _allow_many_connections() -> None:
    """Each player takes a file descriptor, and the usual soft limit is 1,024."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 65_536, 10_240):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            break
