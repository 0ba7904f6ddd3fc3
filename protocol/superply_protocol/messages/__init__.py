"""Every message as a model, one module for each part of the product."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from superply_protocol.errors import Code, Refusal
from superply_protocol.messages import (
    boards,
    classrooms,
    console,
    lobby,
    playing,
    reports,
    rosters,
    teachers,
    tournaments,
)
from superply_protocol.messages.base import Request
from superply_protocol.text import plain

MODULES = (playing, lobby, classrooms, rosters, console, reports, boards, teachers, tournaments)

REQUESTS: dict[str, type[Request[Any]]] = {
    model.model_fields["type"].default: model
    for module in MODULES
    for model in vars(module).values()
    if isinstance(model, type) and issubclass(model, Request) and not model.model_fields["type"].is_required()
}
"""Each request's model, by its `type`."""


def read_request(message: Mapping[str, Any]) -> Request[Any]:
    """The typed request in a decoded frame. Raises a `bad-message` Refusal that names the field at fault."""
    kind = message.get("type")
    model = REQUESTS.get(kind) if isinstance(kind, str) else None
    if model is None:
        raise Refusal(Code.BAD_MESSAGE, "This server does not know that type of message.")
    if "id" not in message:
        raise Refusal(Code.BAD_MESSAGE, "A request needs an integer id.")
    try:
        return model.model_validate(message)
    except ValidationError as error:
        raise Refusal(Code.BAD_MESSAGE, first_fault(error)) from None


def first_fault(error: ValidationError) -> str:
    """One sentence about the first thing that was wrong."""
    fault = error.errors(include_input=False, include_url=False)[0]
    where = plain(".".join(str(part) for part in fault["loc"]))[:60]
    what = fault["msg"].removeprefix("Value error, ").replace("String should", "It may").rstrip(".")
    if fault["type"] == "value_error" and what[:1].isupper():
        return f"{what}."  # a validator's own whole sentence
    what = what[:1].lower() + what[1:].replace("t may match pattern", "t must match")
    return f"Check {where}: {what}." if where else f"Check the message: {what}."
