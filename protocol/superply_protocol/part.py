"""The base of every model in the protocol."""

from pydantic import BaseModel, ConfigDict


class Part(BaseModel):
    """A piece of a message. Unknown fields are ignored."""

    model_config = ConfigDict(frozen=True, defer_build=True)
