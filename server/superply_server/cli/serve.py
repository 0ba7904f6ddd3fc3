"""`superply-server serve`."""

import os
from typing import Annotated

import typer

from superply_protocol import limits
from superply_server.cli.settings import (
    DEFAULT_NAMESPACE,
    DataDir,
    Namespace,
    RedisUrl,
    Settings,
    checked_namespace,
    usable_data_dir,
)


def serve(
    host: Annotated[str, typer.Option(envvar="SUPERPLY_HOST", help="The address to listen on.")] = "0.0.0.0",
    port: Annotated[
        int, typer.Option(envvar="SUPERPLY_PORT", min=0, max=65535, help="0 takes any free one.")
    ] = 8765,
    data_dir: DataDir = None,
    redis: RedisUrl = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
    no_guests: Annotated[
        bool, typer.Option("--no-guests", envvar="SUPERPLY_NO_GUESTS", help="Let only classrooms play.")
    ] = False,
    rate_limit: Annotated[
        int,
        typer.Option(
            envvar="SUPERPLY_RATE_LIMIT", min=0, help="Requests a second from one connection; 0 is any."
        ),
    ] = limits.REQUESTS_PER_SECOND,
) -> None:
    """Run the server."""
    from superply_server.access.admin_key import kept_admin_key
    from superply_server.cli.running import run

    folder = usable_data_dir(data_dir)
    admin_key = os.environ.get("SUPERPLY_ADMIN_KEY") or kept_admin_key(folder)
    run(
        Settings(
            host, port, folder, redis, checked_namespace(namespace), not no_guests, rate_limit, admin_key
        )
    )
