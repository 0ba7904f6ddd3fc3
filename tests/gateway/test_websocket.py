"""The parts of RFC 6455 that are left to us by websockets' Sans-I/O layer."""

import asyncio
import socket

from websockets.frames import Frame, Opcode

from superply_server.gateway import opening, websocket
from tests.hosting import get
from tests.stored import eventually


def framed(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


async def test_a_message_may_be_cut_within_a_letter_with_a_ping_between(dial, server):
    wire = await dial(server, codec="json", hello=False)
    before, after = '{"type": "hello", "id": 1, "name": "Zoë"}'.encode().split(b"\xab")
    wire.socket.transport.write(framed(Opcode.TEXT, before, fin=False))
    await (await wire.socket.ping(b"there?"))
    wire.socket.transport.write(framed(Opcode.CONT, b"\xab" + after))
    assert (await wire.until(lambda: wire.frames))[0]["name"] == "Zoë"


async def test_text_that_is_not_utf_8_closes_the_connection(dial, server):
    wire = await dial(server, codec="json")
    wire.socket.transport.write(framed(Opcode.TEXT, b"\xff") + framed(Opcode.TEXT, b'{"type":"ping","id":2}'))
    await wire.until(lambda: wire.closed)
    assert (wire.socket.close_code, len(wire.frames)) == (1007, 1)


async def test_a_close_is_echoed_and_a_stopping_server_says_so(dial, start_server):
    server = start_server()
    leaving, staying = await dial(server), await dial(server)
    await leaving.socket.close(4321)
    assert leaving.socket.close_code == 4321
    with socket.create_connection(("127.0.0.1", server.port)):  # which never says a word
        await asyncio.to_thread(server.stop)
    await staying.until(lambda: staying.closed)
    assert (staying.socket.close_code, server.process.returncode) == (1001, 0)


async def test_a_peer_that_answers_no_ping_is_dropped_and_one_that_does_stays(worker, dial, monkeypatch):
    monkeypatch.setattr(websocket, "PING_SECONDS", 1)
    awake, asleep = await dial(worker), await dial(worker)
    asleep.socket.transport.pause_reading()

    async def one_is_left():
        return len(worker.keys("presence")) == 1

    await eventually(one_is_left)
    await awake.ok("ping")
    asleep.socket.transport.abort()


async def test_a_request_that_never_ends_runs_out_of_time(worker, monkeypatch):
    monkeypatch.setattr(opening, "OPENING_SECONDS", 0.1)
    reader, writer = await asyncio.open_connection("127.0.0.1", worker.port)
    writer.write(b"GET / HTTP/1.1\r\n")
    assert await reader.read() == b""
    writer.close()


def test_head_gives_a_pages_length_without_the_page(server):
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(b"HEAD / HTTP/1.1\r\nHost: here\r\n\r\n")
        head, _, body = line.makefile("rb").read().partition(b"\r\n\r\n")
    assert body == b""
    assert b"Content-Length: %d\r\n" % len(get(server.port, "/").text.encode()) in head
