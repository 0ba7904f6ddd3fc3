"""Ending tidily when the system asks, so that a student's name is freed."""

import asyncio
import signal
import sys
from collections.abc import Callable


def when_told_to_end(stop: Callable[[], object]) -> None:
    """Call `stop` when the terminal is closed or the user logs off. Windows has no such signals."""
    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop)
