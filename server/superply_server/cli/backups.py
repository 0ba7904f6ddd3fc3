"""`superply-server backup` and `restore`."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from superply_server.cli.settings import (
    DEFAULT_NAMESPACE,
    DataDir,
    Namespace,
    RedisUrl,
    checked_namespace,
    data_dir_path,
    usable_data_dir,
)
from superply_server.cli.terminal import warn
from superply_server.trouble import Trouble

if TYPE_CHECKING:
    from superply_server.store.address import Address

File = Annotated[Path, typer.Argument(readable=False)]


def backup(
    file: File, data_dir: DataDir = None, redis: RedisUrl = None, namespace: Namespace = DEFAULT_NAMESPACE
) -> None:
    """Save one moment of all the data. People can go on playing."""
    from superply_server.store.backups import back_up
    from superply_server.store.private import has_data, running_redis

    folder = data_dir_path(data_dir)
    if not redis and not has_data(folder):
        raise Trouble(f"There is no data in {folder}; pass the --data-dir or --redis that the server uses.")
    _with_redis(redis or running_redis(folder), folder, namespace, partial(back_up, path=file))
    warn(f"Wrote {file}.")


def restore(
    file: File,
    data_dir: DataDir = None,
    redis: RedisUrl = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
    force: Annotated[bool, typer.Option("--force", help="Replace the data that is there.")] = False,
) -> None:
    """Bring a backup back. The server must be stopped."""
    from superply_server.store import backups
    from superply_server.store.private import running_redis

    backups.check_backup(file)
    folder = data_dir_path(data_dir) if redis else usable_data_dir(data_dir)
    work = partial(backups.restore, path=file, overwrite=force)
    _with_redis(redis or running_redis(folder), folder, namespace, work)
    warn(f"Restored {file}.")


def _with_redis(
    url: str | None, folder: Path, namespace: str, work: Callable[["Address"], Awaitable[None]]
) -> None:
    """Without a URL, run the private Redis for as long as the work takes."""
    from superply_server.store.address import read_address
    from superply_server.store.private import private_redis

    async def run() -> None:
        if url:
            await work(read_address(url, namespace))
        else:
            async with private_redis(folder, warn) as private:
                await work(read_address(private, namespace))

    checked_namespace(namespace)
    asyncio.run(run())
