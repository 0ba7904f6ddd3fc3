"""Opening one socket, through the system's proxy and certificate store, and saying why that failed."""

import errno
import functools
import socket
import ssl

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidProxy, InvalidStatus, ProxyError, WebSocketException
from websockets.typing import Subprotocol

from superply_client.address import Address
from superply_protocol.codec import Codec

OPEN_SECONDS = 10
PING_SECONDS = 3
PONG_SECONDS = 5
LARGEST_FRAME = 64 * 1024 * 1024  # reports and PDFs come this way


class CannotConnect(ConnectionError):
    """The server could not be reached. The text says why, and what to try."""


async def dial(address: Address, codec: Codec) -> ClientConnection:
    """An open socket that closes itself when the link goes dead. Raises CannotConnect."""
    try:
        return await connect(
            address.socket_url,
            subprotocols=[Subprotocol(codec.subprotocol)],
            compression=None,
            # A proxy's own "localhost" is never the one that was meant.
            proxy=None if address.host in ("localhost", "127.0.0.1", "::1") else True,
            ssl=_system_trust() if address.socket_url.startswith("wss") else None,
            open_timeout=OPEN_SECONDS,
            ping_interval=PING_SECONDS,
            ping_timeout=PONG_SECONDS,
            close_timeout=1,
            max_size=LARGEST_FRAME,
        )
    except (OSError, EOFError, ImportError, ValueError, WebSocketException) as error:
        raise CannotConnect(f"Cannot reach {address}. {_why(error)}") from error


@functools.cache
def _system_trust() -> ssl.SSLContext:
    """School networks inspect TLS, with a certificate that only the system's store knows."""
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


_NO_ANSWER = "It does not answer. Check the address, and that you are on the same network as the server."
_REASONS: list[tuple[type[Exception] | tuple[type[Exception], ...], str]] = [
    (ssl.SSLCertVerificationError, "This computer does not trust its certificate. Tell whoever runs it."),
    (ssl.SSLError, "It does not take secure connections. Try http:// in place of https://."),
    (socket.gaierror, "No computer has that name. Check the spelling, and your network."),
    (ConnectionRefusedError, "Nothing is running there. Check the address, and that the server is started."),
    (TimeoutError, _NO_ANSWER),
    ((ProxyError, InvalidProxy), "This computer's proxy would not connect to it. Check the proxy settings."),
    (ImportError, "This computer uses a SOCKS proxy, which needs the Python package python-socks."),
]


def _why(error: Exception) -> str:
    for kind, reason in _REASONS:
        if isinstance(error, kind):
            return reason
    if isinstance(error, InvalidStatus):
        status = error.response.status_code
        if status >= 500 or status == 429:
            return f"It is not ready (HTTP {status}). Try again in a moment."
        return f"Something answered there, but not as Superply does (HTTP {status}). Check the address."
    if isinstance(error, OSError) and error.errno != errno.ECONNRESET:
        return _NO_ANSWER
    return "Something answered there, but not as Superply does. Check the address, and whether it needs https://."
