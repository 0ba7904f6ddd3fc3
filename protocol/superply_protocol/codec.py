"""Frames in and out: the same messages in msgpack (binary frames) or JSON (text frames)."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import msgpack
import pydantic_core

from superply_protocol import limits
from superply_protocol.errors import Code, Refusal


@dataclass(frozen=True, eq=False)
class Codec:
    """One subprotocol. `encode` gives bytes, which go in a text frame if `text` is set."""

    subprotocol: str
    name: str
    text: bool
    encode: Callable[[Mapping[str, Any]], bytes]
    parse: Callable[[Any], Any]

    def decode(self, frame: str | bytes) -> dict[str, Any]:
        """The map in `frame`. Raises a `bad-message` Refusal, which never quotes the frame."""
        if isinstance(frame, str) != self.text:
            raise _bad(f"{self.name} messages go in {'text' if self.text else 'binary'} frames.")
        try:
            message = self.parse(frame)
        except Exception as error:  # msgpack raises many unrelated kinds
            too_deep = isinstance(error, msgpack.StackError) or "recursion limit" in str(error)
            raise _bad(_TOO_DEEP if too_deep else f"That frame is not valid {self.name}.") from None
        if type(message) is not dict:
            raise _bad("A message must be a map with a type.")
        _check(message, 1)
        return message


_TOO_DEEP = f"A message may be nested at most {limits.NESTING} deep."


def _bad(message: str) -> Refusal:
    return Refusal(Code.BAD_MESSAGE, message)


def _check(container: dict[Any, Any] | list[Any], depth: int) -> None:
    """Refuse whatever only one of the two formats can carry, so that they mean the same."""
    if depth > limits.NESTING:
        raise _bad(_TOO_DEEP)
    values: Collection[Any] = container
    if isinstance(container, dict):
        for key in container:
            if type(key) is not str:
                raise _bad("The keys of a map must be text.")
        values = container.values()
    for value in values:
        kind = type(value)
        if kind is str or kind is bool or value is None:
            continue
        if kind is int:
            if abs(value) > limits.LARGEST_INTEGER:
                raise _bad("Integers must stay below 2^53.")
        elif kind is dict or kind is list:
            _check(value, depth + 1)
        elif kind is not float or not math.isfinite(value):
            raise _bad("A message may hold only maps, lists, text, finite numbers, true and false.")


MSGPACK = Codec("superply.v1.msgpack", "msgpack", False, msgpack.packb, msgpack.unpackb)
JSON = Codec("superply.v1.json", "JSON", True, pydantic_core.to_json, pydantic_core.from_json)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
