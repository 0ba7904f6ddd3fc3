"""The file `admin.key`, which the first start of a server writes."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from superply_server.service.players import new_secret
from superply_server.trouble import Trouble


def kept_admin_key(data_dir: Path) -> str:
    path = data_dir / "admin.key"
    if not path.exists():
        # Linked into place whole and with mode 600, so two servers that start together agree on it.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft:
            print(new_secret(), file=draft, flush=True)
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    if key := path.read_text().strip():
        return key
    raise Trouble(f"{path} is empty; delete it, and a new admin key will be made.")
