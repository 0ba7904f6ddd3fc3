"""Files inside messages, as base64."""

import base64
import binascii
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from superply_protocol.errors import Code, Refusal
from superply_protocol.messages.base import Ok
from superply_protocol.part import Part


class Upload(Part):
    """Pasted `text`, or a file's `data`. The whole frame may have 4 MiB."""

    text: str | None = Field(None, repr=False)
    data: str | None = Field(None, repr=False)
    """Base64."""
    filename: Annotated[str, StringConstraints(max_length=300)] = ""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.text is None) == (self.data is None):
            raise ValueError("give either text or data")
        return self

    def content(self) -> bytes:
        """The bytes. Raises a Refusal if `data` is not base64."""
        if self.data is None:
            return (self.text or "").encode(errors="replace")
        try:
            return base64.b64decode(self.data, validate=True)
        except (binascii.Error, ValueError):
            raise Refusal(Code.BAD_MESSAGE, "Check data: it must be base64.") from None


class Download(Ok):
    """A file to save."""

    filename: str
    media_type: str
    data: str = Field(repr=False)
    """Base64."""
