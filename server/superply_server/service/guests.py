"""What guests may add to Redis, and for how long they are remembered."""

from dataclasses import replace

from superply_protocol.errors import Code, Refusal
from superply_server.service.players import GUEST_DAYS, PASS, PLAYER, Pass, Player
from superply_server.service.session import Session
from superply_server.store.change import Change
from superply_server.store.records import DAY

GUEST_BYTES = 700
"""What Redis takes for a guest's player and pass."""


def new_guest(session: Session, change: Change, id: str, pass_id: str, guest: Player) -> Player:
    """Never refused, since every student begins as a guest. Without room, a guest lasts one connection."""
    room = session.service.guest_room
    guest = replace(guest, days=0 if room.crowded else 1)
    if guest.days:
        room.add(GUEST_BYTES)
    change.put(PASS, pass_id, Pass(id, keep=DAY))
    change.put(PLAYER, id, guest)
    return guest


async def admit_to_a_game(session: Session, change: Change) -> None:
    """Before making or joining a match. A guest who plays is remembered for longer. Raises a Refusal."""
    session.check_room()
    if session.role != "guest":
        return
    if session.service.guest_room.crowded:
        raise Refusal(Code.FULL, "This server has no room for more games between guests. Try again later.")
    guest = await change.get(PLAYER, session.player)
    if guest and guest.days < GUEST_DAYS:
        await change.get(PASS, session.pass_id)
        change.put(PASS, session.pass_id, Pass(session.player))
        change.put(PLAYER, session.player, replace(guest, days=GUEST_DAYS))


def check_room_to_move(session: Session) -> None:
    if session.role == "guest" and session.service.guest_room.full:
        raise Refusal(Code.UNAVAILABLE, "The server's storage is full for guests' games. Try again later.")
