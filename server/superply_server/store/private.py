"""The private Redis: a child process that keeps its files in the data directory and has no TCP port."""

import asyncio
import ctypes
import logging
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO
from urllib.parse import quote

from superply_server.store.program import redis_program
from superply_server.trouble import Trouble

LONGEST_SOCKET_PATH = 100
STOP_SECONDS = 10

log = logging.getLogger(__name__)


@asynccontextmanager
async def private_redis(data_dir: Path, say: Callable[[str], None]) -> AsyncIterator[str]:
    """Keep a Redis running for as long as the block lasts, and give its URL. Raises Trouble."""
    program = await redis_program(say)
    with (data_dir / "server.lock").open("w") as lock:
        if not _try_lock(lock):
            raise Trouble(
                f"Another Superply server is using {data_dir}; stop it, or pass another --data-dir."
            )
        redis = _PrivateRedis(program, data_dir)
        try:
            await redis.start()
            keeper = asyncio.create_task(redis.keep_running())
            try:
                yield f"unix://{quote(str(redis.socket))}"
            finally:
                keeper.cancel()
                await asyncio.wait([keeper])
        finally:
            await redis.stop()


def _try_lock(file: IO[str]) -> bool:
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


class _PrivateRedis:
    def __init__(self, program: Path, data_dir: Path) -> None:
        self._program = program
        self._dir = data_dir
        self._process: subprocess.Popen[bytes] | None = None
        self.socket = data_dir / "redis.sock"
        if len(os.fsencode(self.socket)) > LONGEST_SOCKET_PATH:
            self.socket = Path(tempfile.mkdtemp(prefix="superply-", dir="/tmp")) / "redis.sock"

    async def start(self) -> None:
        # Redis inherits the lock on its pid file. While the lock is held the pid is a live Redis of ours.
        with (self._dir / "redis.pid").open("a+") as pid_file:
            await _end_leftover(pid_file)
            self.socket.unlink(missing_ok=True)
            self._process = self._launch(pid_file)
        while not self.socket.exists():
            if self._process.poll() is not None:
                raise Trouble(f"The private Redis did not start; {self._dir / 'redis.log'} says why.")
            await asyncio.sleep(0.01)

    def _launch(self, pid_file: IO[str]) -> "subprocess.Popen[bytes]":
        settings = {
            "port": "0",
            "unixsocket": str(self.socket),
            "unixsocketperm": "600",
            "dir": str(self._dir),
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory-policy": "noeviction",
            "loglevel": "warning",
        }
        arguments = [part for name, value in settings.items() for part in (f"--{name}", value)]
        with (self._dir / "redis.log").open("ab") as output:
            process = subprocess.Popen(
                [self._program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[pid_file.fileno()],
                env={**os.environ, "LC_ALL": "C"},  # Redis will not start in a locale that is not installed
                start_new_session=True,  # so that Ctrl+C reaches the server, which stops Redis last
                umask=0o077,
                preexec_fn=_ending_with_this_process(),
            )
        pid_file.truncate(0)
        print(process.pid, file=pid_file, flush=True)
        return process

    async def keep_running(self) -> None:
        while True:
            await asyncio.sleep(0.1)
            if self._process and self._process.poll() is not None:
                log.warning(
                    "The private Redis stopped (exit %s). Starting it again.", self._process.returncode
                )
                try:
                    await self.start()
                except (Trouble, OSError) as trouble:
                    log.error("%s", trouble)
                    await asyncio.sleep(2)

    async def stop(self) -> None:
        if self._process:
            self._process.terminate()
            try:
                await asyncio.to_thread(self._process.wait, STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self._process.kill()  # every acknowledged write is on disk already
                self._process.wait()
        if self.socket.parent != self._dir:
            shutil.rmtree(self.socket.parent, ignore_errors=True)


def _ending_with_this_process() -> Callable[[], object] | None:
    """What a child must call to get SIGTERM if we are killed. Only Linux offers that."""
    if sys.platform != "linux":
        return None
    set_parent_death_signal = 1
    return partial(ctypes.CDLL(None).prctl, set_parent_death_signal, int(signal.SIGTERM))


async def _end_leftover(pid_file: IO[str]) -> None:
    """Take the lock, ending the Redis that a killed server left running, or the child of a killed Redis."""
    pid_file.seek(0)
    pid = pid_file.read().strip()
    for waited in range(2 * STOP_SECONDS * 20):
        if _try_lock(pid_file):
            return
        if pid.isdigit() and waited in (0, STOP_SECONDS * 10):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(int(pid), signal.SIGKILL if waited else signal.SIGTERM)
        await asyncio.sleep(0.05)
    raise Trouble(f"An earlier Redis is still using this data directory; end process {pid}, then try again.")
