"""A finished match, packed small. A school keeps each for over a year, and Redis holds them in memory."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import from_json, to_json

_RISING = ("version", "at", "seen")
"""Fields of a log entry that are kept as the step from the entry before, since those steps repeat."""


def pack_parts(parts: Mapping[str, bytes]) -> bytes:
    """Each part must be one line, as JSON is."""
    return zlib.compress(b"\n".join(name.encode() + b" " + part for name, part in parts.items()))


def unpack_parts(packed: bytes) -> dict[str, bytes]:
    lines = (line.partition(b" ") for line in zlib.decompress(packed).split(b"\n"))
    return {name.decode(): part for name, _, part in lines}


def pack_rows(rows: Sequence[Mapping[str, Any]]) -> bytes:
    """Log entries, column by column, which compresses to half the size of row by row. They hold no nulls."""
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: [row.get(name) for row in rows] for name in names}
    for name in columns.keys() & _RISING:
        last = 0
        for place, value in enumerate(columns[name]):
            if value is not None:
                columns[name][place], last = value - last, value
    return zlib.compress(to_json(columns))


def unpack_rows(packed: bytes) -> list[dict[str, Any]]:
    columns: dict[str, list[Any]] = from_json(zlib.decompress(packed))
    for name in columns.keys() & _RISING:
        last = 0
        for place, step in enumerate(columns[name]):
            if step is not None:
                columns[name][place] = last = last + step
    return [
        {name: value for name, value in zip(columns, row, strict=True) if value is not None}
        for row in zip(*columns.values(), strict=True)
    ]
