"""Finding the one Redis server that holds a namespace.

All of a namespace's keys share a hash tag, so even under Sentinel or in a Cluster there is one primary to
talk to. It is looked up afresh for each new connection, which is all that following a failover takes.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.crc import key_slot
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import RedisError

from superply_server.trouble import Trouble

CONNECT_SECONDS = 2
FAILURES = (RedisError, OSError, TimeoutError)
"""Every way in which talking to Redis can go wrong."""

Node = tuple[str, int]


@dataclass
class Address:
    """Where Redis is, and how to get in."""

    shown: str
    """Without the password."""
    prefix: str
    """What every key starts with."""
    settings: dict[str, Any]
    nodes: list[Node]
    """Whom to ask: the server, some nodes of a Cluster, or the Sentinels. Empty for a Unix socket."""
    service: str | None = None
    """The primary's name among the Sentinels."""
    sentinel_password: str | None = None

    async def connect(self) -> AbstractConnection:
        """A new connection to the namespace's primary. Raises one of FAILURES."""
        if not self.nodes:
            async with asyncio.timeout(CONNECT_SECONDS):
                return await _open(self.settings)
        failure: Exception = RedisConnectionError("No node answered.")
        for node in list(self.nodes):
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    return await (self._by_sentinel(node) if self.service else self._by_node(node))
            except FAILURES as error:
                failure = error
                self.nodes = [other for other in self.nodes if other != node] + [node]
        raise failure

    async def _by_sentinel(self, sentinel: Node) -> AbstractConnection:
        settings = {**self.settings, "db": 0, "username": None, "password": self.sentinel_password}
        connection = await _open(settings, sentinel)
        try:
            primary = await ask(connection, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", self.service)
        finally:
            await connection.disconnect(nowait=True)
        if not primary:
            raise RedisConnectionError(f"The Sentinels know no primary called {self.service}.")
        return await _open(self.settings, (primary[0].decode(), int(primary[1])))

    async def _by_node(self, node: Node) -> AbstractConnection:
        connection = await _open(self.settings, node)
        try:
            if b"cluster_enabled:1" not in await ask(connection, "INFO", "cluster"):
                return connection
            ranges = await ask(connection, "CLUSTER", "SLOTS")
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        await connection.disconnect(nowait=True)
        slot, primary = key_slot(self.prefix.encode()), None
        for low, high, *holders in ranges:
            found = [((holder[0] or b"").decode() or node[0], holder[1]) for holder in holders]
            self.nodes += [other for other in found if other not in self.nodes]
            if low <= slot <= high:
                primary = found[0]
        if primary is None:
            raise RedisConnectionError("No node of the Cluster serves this namespace.")
        return await _open(self.settings, primary)


def read_address(url: str, namespace: str) -> Address:
    """Reads redis://, rediss://, unix:// and redis+sentinel://HOST:PORT,HOST:PORT/SERVICE."""
    try:
        scheme, _, rest = (url if "://" in url else f"redis://{url}").partition("://")
        place, slash, tail = rest.partition("/")
        login, at, hosts = place.rpartition("@")
        shown, prefix = f"{scheme}://{hosts}{slash}{tail}".partition("?")[0], f"{{{namespace}}}:"
        if scheme == "unix":
            return Address(shown, prefix, dict(parse_url(url)), [])
        scheme, sentinel, _ = scheme.partition("+sentinel")
        nodes = [_node(host, 26379 if sentinel else 6379) for host in hosts.partition("?")[0].split(",")]
        if not sentinel:
            settings = dict(parse_url(f"{scheme}://{login}{at}{hosts.split(',')[0]}{slash}{tail}"))
            return Address(shown, prefix, settings, nodes)
        service, _, query = tail.partition("?")
        settings = dict(parse_url(f"{scheme}://{login}{at}sentinel/?{query}"))
        settings.pop("sentinel_password", None)
        password = parse_qs(query).get("sentinel_password", [None])[0]
        return Address(shown, prefix, settings, nodes, service or "mymaster", password)
    except ValueError:
        raise Trouble("That is not a Redis address; write it like redis://HOST:6379.") from None


def _node(text: str, default_port: int) -> Node:
    parts = urlsplit(f"//{text}")
    return parts.hostname or "localhost", parts.port or default_port


async def _open(settings: dict[str, Any], node: Node | None = None) -> AbstractConnection:
    """A bare connection. Unlike redis-py's client it never resends, which could run a script twice."""
    settings = {**settings, "protocol": 2, "socket_timeout": None, "socket_connect_timeout": CONNECT_SECONDS}
    if node:
        settings["host"], settings["port"] = node
    try:
        connection: AbstractConnection = settings.pop("connection_class", Connection)(**settings)
    except TypeError:
        raise Trouble("The Redis address has an option after its ? that is not known; remove it.") from None
    await connection.connect()  # type: ignore[no-untyped-call]
    return connection


async def ask(connection: AbstractConnection, *command: Any) -> Any:
    return (await ask_all(connection, [command]))[0]


async def ask_all(connection: AbstractConnection, commands: Sequence[Sequence[Any]]) -> list[Any]:
    """Send the commands in one go. After a failure the connection is of no more use."""
    await connection.send_packed_command(connection.pack_commands(commands), check_health=False)
    return [await connection.read_response() for _ in commands]
