"""A match as it is stored: JSON in four parts, so that a move rewrites only the two small ones."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json

from superply_server.matches.match import Entry, Match, Plan

_APART = {"plan", "setup", "state"}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump_match(match: Match, before: Match | None = None) -> dict[str, bytes]:
    """The parts that may differ from those of `before`."""
    parts = {"progress": _adapter(Match).dump_json(match, exclude=_APART, exclude_defaults=True)}
    if before is None:
        parts["plan"] = _adapter(Plan).dump_json(match.plan, exclude_defaults=True)
    if match.setup is not None:
        if before is None or before.setup is None:
            parts["setup"] = _adapter(match.game.setup).dump_json(match.setup)
        parts["state"] = _adapter(match.game.state).dump_json(match.state)
    return parts


def load_match(parts: Mapping[str, bytes]) -> Match:
    match: Match = _adapter(Match).validate_python(
        {**from_json(parts["progress"]), "plan": from_json(parts["plan"])}
    )
    if "setup" not in parts:
        return match
    setup = _adapter(match.game.setup).validate_json(parts["setup"])
    return replace(match, setup=setup, state=_adapter(match.game.state).validate_json(parts["state"]))


def dump_entry(entry: Entry) -> bytes:
    return _adapter(Entry).dump_json(entry, exclude_defaults=True)


def load_entry(line: bytes) -> Entry:
    entry: Entry = _adapter(Entry).validate_json(line)
    return entry
