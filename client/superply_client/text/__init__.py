"""Text mode: the same Visit as in the window, line by line in a terminal."""

from superply_client.text.conversation import run

__all__ = ["run"]
