"""The ways in which a request can be refused."""

from enum import StrEnum


class Code(StrEnum):
    """A refused request did nothing. Only after `UNAVAILABLE` might it have been carried out."""

    BAD_MESSAGE = "bad-message"
    NOT_ALLOWED = "not-allowed"
    NOT_FOUND = "not-found"
    FULL = "full"
    NOT_YOUR_TURN = "not-your-turn"
    ILLEGAL = "illegal"
    STALE = "stale"
    TOO_FAST = "too-fast"
    UNAVAILABLE = "unavailable"


class Refusal(Exception):
    """An `error` reply. `message` tells the user, in plain words, what to do about it.

    `code` is a plain string, since a newer server may have codes that this version lacks.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def __reduce__(self) -> tuple[object, ...]:
        # Refusals cross from the process pool, and subclasses take other arguments.
        return Exception.__new__, (type(self), self.message), self.__dict__


class Illegal(Refusal):
    """A move or a text that the rules cannot take. It costs the player nothing."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.ILLEGAL, message)
