"""A blocking client for locust's greenlets, and locust's bookkeeping around it."""

import itertools
import time
from contextlib import contextmanager, suppress

import gevent
import msgpack
import websocket
from locust import events

from superply_protocol.patch import apply

PATIENCE_SECONDS = 60


class Wrong(Exception):
    """The server sent something wrong, or did not send something."""


class Refused(Wrong):
    def __init__(self, reply):
        super().__init__(f"{reply['code']}: {reply['message']}")
        self.code = reply["code"]


def check(condition, what):
    if not condition:
        raise Wrong(what)


@contextmanager
def measured(name):
    """Report the block to locust: its time, and its failure if it raises. One that is stopped is left out."""
    started = time.perf_counter()
    try:
        yield
    except Exception as error:
        report(name, started, error)
        raise
    report(name, started)


def report(name, started, failure=None):
    milliseconds = (time.perf_counter() - started) * 1000
    events.request.fire(
        request_type="ws", name=name, response_time=milliseconds, response_length=0, exception=failure
    )


def in_time(what):
    """Fail the block if it takes too long. A socket's timeout would not: the server's pings keep it busy."""
    return gevent.Timeout(PATIENCE_SECONDS, Wrong(f"{what} did not come"))


class Wire:
    """One connection. It reads only while it is waiting for something, and keeps its views patched."""

    def __init__(self, url, **hello):
        self.socket = websocket.create_connection(
            url, subprotocols=["superply.v1.msgpack"], timeout=PATIENCE_SECONDS, http_no_proxy=["*"]
        )
        self.tables, self.versions, self.screens = {}, {}, {}
        self._ids = itertools.count(1)
        self.welcome = self.ask("hello", **hello)

    def read(self):
        frame = self.socket.recv()
        if not frame:
            raise ConnectionError("The server closed the connection.")
        message = msgpack.unpackb(frame)
        match, screen = message.get("match"), message.get("screen")
        if message["type"] == "table":
            self.tables[match], self.versions[match] = message["table"], message["version"]
        elif message["type"] == "patch":
            check(message["version"] >= self.versions[match], "a patch went backwards")
            self.tables[match], self.versions[match] = (
                apply(self.tables[match], message["patch"]),
                message["version"],
            )
        elif message["type"] == "screen":
            self.screens[screen] = message["view"]
        elif message["type"] == "screen-patch":
            self.screens[screen] = apply(self.screens[screen], message["patch"])
        return message

    def until(self, condition):
        while not condition():
            self.read()

    def expect(self, what, condition):
        """Like `until`, for what is due at once."""
        with in_time(what):
            self.until(condition)

    def catch_up(self, match, version=0):
        self.expect("an update to a table", lambda: self.versions.get(match, -1) >= version)

    def send(self, kind, /, **fields):
        """Send a request without waiting. Returns its id, for `reply`."""
        id = next(self._ids)
        self.socket.send_binary(msgpack.packb({"type": kind, "id": id, **fields}))
        return id

    def reply(self, id):
        """Raises Refused for an error."""
        with in_time("a reply"):
            while (message := self.read()).get("re") != id:
                pass
        if message["type"] == "error":
            raise Refused(message)
        return message

    def ask(self, kind, /, **fields):
        return self.reply(self.send(kind, **fields))

    def close(self):
        # Not the library's `close`, which swallows the exception with which locust stops a user.
        with suppress(OSError, websocket.WebSocketException):
            self.socket.send_close()
        self.socket.shutdown()


def socket_url(host):
    """locust's --host, such as http://127.0.0.1:8765, as the WebSocket's address."""
    return host.replace("http", "ws", 1).rstrip("/") + "/ws"
