"""Failures that the person running the server can put right."""


class Trouble(Exception):
    """One plain sentence with the cause and the remedy. Commands print it, and no traceback."""
