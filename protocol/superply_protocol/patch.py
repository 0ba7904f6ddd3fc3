"""JSON Merge Patch (RFC 7386) between two views. Neither function changes its arguments."""

from collections.abc import Mapping
from typing import Any

_ABSENT = object()


def diff(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """The patch that turns `old` into `new`. Neither may hold a null.

    >>> diff({"a": {"b": 1, "c": 2}}, {"a": {"b": 3}})
    {'a': {'b': 3, 'c': None}}
    """
    patch: dict[str, Any] = {}
    kept = 0
    for key, value in new.items():
        before = old.get(key, _ABSENT)
        if before is _ABSENT:
            patch[key] = value
            continue
        kept += 1
        if before is not value and before != value:
            both_maps = type(before) is dict and type(value) is dict
            patch[key] = diff(before, value) if both_maps else value
    if kept < len(old):
        patch.update((key, None) for key in old if key not in new)
    return patch


def apply(view: Mapping[str, Any], patch: Mapping[str, Any]) -> dict[str, Any]:
    """`view` after `patch`. Parts that the patch does not touch are shared with `view`."""
    result = dict(view)
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict):
            before = result.get(key)
            result[key] = apply(before if isinstance(before, dict) else {}, value)
        else:
            result[key] = value
    return result
