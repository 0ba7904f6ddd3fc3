"""Hearing which records other workers have changed.

Each worker has one channel, and every commit is published to all the live workers but its own. So there is
nothing to subscribe to for each match, and a worker never reads its own news.
"""

import asyncio
from contextlib import suppress

from redis.asyncio.connection import AbstractConnection

from superply_server.store.address import FAILURES, Address, ask
from superply_server.store.cache import Cache
from superply_server.store.line import REPLY_SECONDS

QUIET_SECONDS = 2


async def listen(address: Address, worker: str, cache: Cache) -> None:
    """For ever: refresh what the notices name. After any break, doubt everything."""
    while True:
        with suppress(*FAILURES):
            connection = await address.connect()
            try:
                async with asyncio.timeout(REPLY_SECONDS):
                    await ask(connection, "SSUBSCRIBE", f"{address.prefix}notices:{worker}")
                cache.doubt()
                await _hear(connection, cache)
            finally:
                await connection.disconnect(nowait=True)
        await asyncio.sleep(0.2)


async def _hear(connection: AbstractConnection, cache: Cache) -> None:
    """Returns when the subscription has ended, or has stopped answering pings."""
    pinged = False
    while True:
        notice = await connection.read_response(timeout=QUIET_SECONDS, disconnect_on_error=False)
        if notice is None:
            if pinged:
                return
            await connection.send_command("PING")
        elif notice[0] == b"smessage":
            cache.refresh(notice[2].decode().split())
        elif notice[0] == b"sunsubscribe":  # a Cluster has moved the namespace
            return
        pinged = notice is None
