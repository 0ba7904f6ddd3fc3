import fcntl
import subprocess

from superply_server.store.private import private_redis
from tests.servers import redis_server
from tests.store.fleets import wait_until


def leave_a_redis_behind(folder):
    """As a killed server does where there is no signal for a parent's death."""
    with (folder / "redis.pid").open("w") as pid_file:
        fcntl.flock(pid_file, fcntl.LOCK_EX)
        process = subprocess.Popen(
            [redis_server(), "--port", "0", "--unixsocket", "redis.sock", "--logfile", "redis.log"],
            cwd=folder, env={"LC_ALL": "C"}, pass_fds=[pid_file.fileno()], start_new_session=True,
        )  # fmt: skip
        print(process.pid, file=pid_file)
    wait_until((folder / "redis.sock").exists)
    return process


async def test_a_redis_that_a_killed_server_left_behind_is_stopped_and_replaced(tmp_path):
    leftover = leave_a_redis_behind(tmp_path)
    try:
        async with private_redis(tmp_path, print):
            assert leftover.wait(10) == 0
            assert int((tmp_path / "redis.pid").read_text()) != leftover.pid
    finally:
        leftover.kill()
