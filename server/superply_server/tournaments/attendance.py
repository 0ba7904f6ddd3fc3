"""Telling a page refresh from a no-show, and a no-show from a lab that has lost its network."""

from collections.abc import Set

from superply_server.tournaments.tournament import Attendance

BLIP = 5_000
"""How long a round waits for someone who has only just dropped."""
TOGETHER = 20_000
"""Dead connections are noticed at different moments, so drops this close count as one event."""
OUTAGE = 120_000
"""How long those who were cut off together are waited for."""


def taken(before: Attendance, expected: Set[str], online: Set[str], now: int) -> Attendance:
    """The attendance now. `expected` are the players who may have more to play."""
    here = frozenset(expected & online)
    dropped = {**before.dropped, **dict.fromkeys(before.here, now)}
    dropped = {player: at for player, at in dropped.items() if player in expected and player not in here}
    lately = {player for player, at in dropped.items() if at > now - TOGETHER}
    cut_off = before.cut_off | lately if _many(len(lately), len(here)) else before.cut_off
    waited_for = frozenset(
        player for player in cut_off if player in dropped and dropped[player] > now - OUTAGE
    )
    return Attendance(here, dropped, waited_for, before.since)


def outage(attendance: Attendance) -> bool:
    """So many are cut off that the next round should wait."""
    return _many(len(attendance.cut_off), len(attendance.here))


def deserted(before: Attendance, after: Attendance) -> bool:
    """Most of the players left together, and waiting has not brought them back."""
    given_up = before.cut_off - after.cut_off - after.here
    return bool(given_up & after.dropped.keys()) and len(before.cut_off - after.here) > len(after.here)


def just_dropped(attendance: Attendance, now: int) -> bool:
    return any(at > now - BLIP for at in attendance.dropped.values())


def no_show(attendance: Attendance, player: str, grace: int, now: int) -> bool:
    if player in attendance.here or player in attendance.cut_off:
        return False
    return now >= max(attendance.dropped.get(player, 0), attendance.since) + grace


def _many(gone: int, here: int) -> bool:
    """Everyone, or at least five who are also one in fifty."""
    return gone > 0 and (here == 0 or gone >= max(5, (gone + here) // 50))
