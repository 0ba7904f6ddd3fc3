"""Reading a class list, showing what it would change, and saving it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ParamSpec, TypeVar

from superply_protocol.messages.classrooms import Listed
from superply_protocol.messages.rosters import (
    LeftOut,
    Previewed,
    RosterPreview,
    RosterSave,
    RosterSaved,
    RosterSeen,
)
from superply_server.classrooms.roster import Member, Merged, Roster, merge
from superply_server.files.rosters import read_roster
from superply_server.service.classrooms.records import (
    ROSTER,
    fetch_own,
    fetch_roster,
    part,
    stop_links,
    teach,
)
from superply_server.service.players import PLAYER, new_id
from superply_server.service.service import Service
from superply_server.service.session import Session
from superply_server.store.change import Change

P = ParamSpec("P")
T = TypeVar("T")
LARGE = 100
LEFT_OUT_SHOWN = 500


async def work_on(
    service: Service, students: int, work: Callable[P, T], *args: P.args, **more: P.kwargs
) -> T:
    """Call `work` here, or for a large class in the pool."""
    return await service.pool.run(work, *args, **more) if students > LARGE else work(*args, **more)


async def merged(
    service: Service, roster: Roster, listed: Sequence[Listed], drop_missing: bool = False
) -> Merged:
    lines = [Member(each.first, each.last, each.id or None, each.group or None) for each in listed]
    size = len(roster.members) + len(lines)
    return await work_on(service, size, merge, roster, lines, [new_id() for _ in lines], drop_missing)


async def put_roster(change: Change, id: str, before: Roster, after: Roster) -> None:
    """Put the roster into the commit, with the players whose short names it changes."""
    change.put(ROSTER, id, after)
    ids = [each for each, member in before.members.items() if after.members[each].short != member.short]
    for player_id, player in zip(ids, await change.get_all(PLAYER, ids), strict=True):
        if player:
            change.put(PLAYER, player_id, replace(player, name=after.members[player_id].short))


async def preview(session: Session, request: RosterPreview) -> RosterSeen:
    service, before = session.service, Roster()
    if request.classroom:
        await fetch_own(session, request.classroom)
        before = await fetch_roster(service.store, request.classroom)
    read = await service.pool.run(read_roster, request.content(), request.filename)
    listed = [
        Listed.model_construct(first=s.first, last=s.last, id=s.id, group=s.group) for s in read.students
    ]
    result = await merged(service, before, listed)
    return RosterSeen(
        students=[
            Previewed(
                **dict(line), short=result.roster.members[player].short, new=player not in before.members
            )
            for line, player in zip(listed, result.players, strict=True)
        ],
        left_out=[LeftOut(row=r.row, text=r.text, reason=r.reason) for r in read.left_out[:LEFT_OUT_SHOWN]],
        warnings=list(read.warnings[:LEFT_OUT_SHOWN]),
        missing=[before.members[player].name for player in result.missing],
    )


async def save_roster(session: Session, request: RosterSave) -> RosterSaved:
    id = request.classroom

    async def decide(change: Change, _classroom: object) -> RosterSaved:
        before = await part(change, ROSTER, id)
        result = await merged(session.service, before, request.roster, request.drop_missing)
        await put_roster(change, id, before, result.roster)
        if request.drop_missing:
            await stop_links(change, result.missing)
        added = len(result.roster.members) - len(before.members)
        return RosterSaved(players=list(result.players), added=added)

    return await teach(session, id, decide)
