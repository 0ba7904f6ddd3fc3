"""Who may send which request, and the function that carries it out.

A role gets a request this far. Whether the match or the classroom is the sender's own is for that function.
"""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from superply_protocol.messages.base import Reply
from superply_server.service import finding, playing
from superply_server.service.players import Role
from superply_server.service.session import Session

ADMIN: frozenset[Role] = frozenset({"admin"})
TEACHERS: frozenset[Role] = ADMIN | {"teacher"}
STUDENTS: frozenset[Role] = frozenset({"student"})
GUESTS: frozenset[Role] = frozenset({"guest"})
PLAYERS = TEACHERS | STUDENTS | GUESTS


class Rule(NamedTuple):
    roles: frozenset[Role]
    carry_out: Callable[[Session, Any], Awaitable[Reply]]
    takes_code: bool = False
    """Wrong codes count against the sender."""
    guest_play: bool = False
    """`--no-guests` closes it to guests."""


RULES: dict[str, Rule] = {
    "ping": Rule(PLAYERS, finding.ping),
    "catalog": Rule(PLAYERS, finding.catalog),
    "lookup": Rule(PLAYERS, finding.lookup, takes_code=True),
    "create": Rule(GUESTS | TEACHERS, playing.create, guest_play=True),
    "join": Rule(GUESTS | TEACHERS, playing.join, takes_code=True, guest_play=True),
    "watch": Rule(PLAYERS, playing.watch, takes_code=True, guest_play=True),
    "act": Rule(PLAYERS, playing.act, guest_play=True),
    "leave": Rule(PLAYERS, playing.leave),
}
