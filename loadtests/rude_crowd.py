"""How long a class's moves take beside rude clients, on a server of its own on loopback.

Each sort of client runs in another process for a few seconds, and the run stops by itself.

    python -m loadtests.rude_crowd [--seconds 8] [--clients 40]
"""

import argparse
import asyncio
import multiprocessing
import os
import random
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import msgpack
import psutil
from websockets.exceptions import WebSocketException
from websockets.frames import Frame, Opcode

from tests.classes import open_room
from tests.playing import claim
from tests.servers import Server
from tests.wire import Wire

STUDENTS = 30
THINK_SECONDS = 0.5


def frame(**message):
    return Frame(Opcode.BINARY, msgpack.packb({"id": 0, **message})).serialize(mask=True)


async def pour(wire, data):
    wire.socket.transport.pause_reading()
    while not wire.socket.transport.is_closing():
        if not wire.socket.transport.get_write_buffer_size():
            wire.socket.transport.write(data)
        await asyncio.sleep(0.02)


async def nobody(_wire):
    await asyncio.Event().wait()


async def floods_requests(wire):
    await pour(wire, frame(type="ping") * 5000)


async def floods_websocket_pings(wire):
    await pour(wire, Frame(Opcode.PING, b"").serialize(mask=True) * 20_000)


async def never_reads(wire):
    await pour(wire, frame(type="catalog"))


async def makes_identities(_wire):
    pass


async def makes_matches(wire):
    for _ in range(20):
        await wire.send("create", game="superply")


async def sets_bots_playing(wire):
    for game in ("superply", "noahs-ark") * 10:
        await wire.send("create", game=game, seats=["bot:hard", "bot:hard"])


HABITS = [
    nobody, floods_requests, floods_websocket_pings, never_reads, makes_identities, makes_matches,
    sets_bots_playing,
]  # fmt: skip


def be_rude(url, habit, clients, seconds, ready):
    async def client():
        while True:
            with suppress(OSError, WebSocketException):
                wire = await Wire.open(url)
                await wire.send("hello")
                await habit(wire)
                wire.socket.transport.abort()

    async def crowd():
        ready.set()
        await asyncio.wait([asyncio.create_task(client()) for _ in range(clients)], timeout=seconds)

    os.setsid()  # Linux shares the processor out by session, and real clients use none of the server's share
    asyncio.run(crowd())


async def play(wire, waits):
    while True:
        await asyncio.sleep(random.uniform(0, 2 * THINK_SECONDS))
        for match in [match for match, table in wire.tables.items() if table["offers"]]:
            began = time.perf_counter()
            await claim(wire, match)
            waits.append((time.perf_counter() - began) * 1000)


async def measure(server, options):
    async def dial(_server, **hello):
        wire = await Wire.open(server.url)
        await wire.ok("hello", **hello)
        return wire

    names = [f"Student{number} X" for number in range(STUDENTS)]
    room = await open_room(dial, server, present=STUDENTS, roster=names)
    waits, worker, spawn = [], psutil.Process(server.process.pid), multiprocessing.get_context("spawn")
    print(
        "| Each rude client | Moves | Median ms | 99th percentile ms | Worker's CPU |\n|---|---|---|---|---|"
    )
    for habit in HABITS:
        matches = (await room.ok("classroom.pair", game="superply", keep_pairing=False))["matches"]
        ready = spawn.Event()
        crowd = spawn.Process(
            target=be_rude, args=(server.url, habit, options.clients, options.seconds, ready)
        )
        playing = [asyncio.create_task(play(wire, waits)) for wire in room.students]
        crowd.start()
        await asyncio.to_thread(ready.wait)
        waits.clear()
        worker.cpu_percent()
        await asyncio.sleep(options.seconds)
        cuts = statistics.quantiles(waits, n=100, method="inclusive")
        name = habit.__name__.replace("_", " ")
        print(
            f"| {name} | {len(waits)} | {cuts[49]:.1f} | {cuts[98]:.1f} | {worker.cpu_percent():.0f}% |",
            flush=True,
        )
        for task in playing:
            task.cancel()
        await asyncio.to_thread(crowd.join)
        for match in matches:
            await room.teacher.send("classroom.end-match", classroom=room.id, match=match)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--seconds", type=float, default=8)
    parser.add_argument("--clients", type=int, default=40)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder)).start()
        try:
            asyncio.run(measure(server, options))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
