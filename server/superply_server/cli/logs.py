"""The server's log, on standard error."""

import logging
import traceback
from typing import Any


class _Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:  # noqa: N802
        """Where and what kind, but not the exception's text, which can quote a name or a token."""
        kind, _, trace = ei
        return "".join([*traceback.format_tb(trace), kind.__name__])


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("superply_server").setLevel(logging.INFO)
