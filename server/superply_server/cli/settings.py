"""What `serve` is told, by flags or by SUPERPLY_* variables."""

import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from superply_server.trouble import Trouble

DataDir = Annotated[
    Path | None,
    typer.Option(envvar="SUPERPLY_DATA_DIR", help="Holds the admin key and the private Redis's files."),
]
RedisUrl = Annotated[
    str | None,
    typer.Option(
        envvar="SUPERPLY_REDIS", metavar="URL", help="An outside Redis, in place of the private one."
    ),
]
Namespace = Annotated[
    str, typer.Option(envvar="SUPERPLY_NAMESPACE", help="Keeps schools apart in one Redis.")
]
DEFAULT_NAMESPACE = "superply"


@dataclass(frozen=True)
class Settings:
    host: str
    port: int
    data_dir: Path
    redis: str | None = field(repr=False)
    namespace: str
    guests: bool
    rate_limit: int
    admin_key: str = field(repr=False)


def usable_data_dir(given: Path | None) -> Path:
    """The data directory, made if it is missing. Raises Trouble unless it can be written to."""
    path = (given or user_data_path("superply")).expanduser().absolute()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
        raise Trouble(
            f"Cannot write to the data directory {path} ({why}); pass another with --data-dir."
        ) from None
    return path


def checked_namespace(name: str) -> str:
    if not (0 < len(name) <= 64 and all(letter.isalnum() or letter in "-_." for letter in name)):
        raise Trouble("That namespace will not do; use up to 64 letters, digits, dashes and dots.")
    return name
