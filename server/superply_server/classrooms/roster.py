"""Who is in a classroom, and what importing a class list again does to that."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from superply_protocol import limits
from superply_protocol.errors import Code, Refusal
from superply_server.classrooms.names import FullName, fold, short_names

Origin = Literal["listed", "former", "typed", "made-up"]


@dataclass(frozen=True, slots=True)
class Member:
    first: str
    last: str = ""
    id: str | None = None
    """The school's own."""
    group: str | None = None
    short: str = ""
    """What classmates see."""
    origin: Origin = "listed"
    """A `former` student is no longer on the class list, and keeps their records."""
    listed_as: str | None = None
    """Their name on the class list, if the teacher has changed it here."""
    last_lesson: str | None = None
    """Only for those who are not listed."""

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}".strip()


@dataclass(frozen=True)
class Roster:
    members: Mapping[str, Member] = field(default_factory=dict)
    """By player id."""

    @cached_property
    def listed(self) -> list[str]:
        """The short names to pick from. With none, students type theirs."""
        return [member.short for member in self.members.values() if member.origin == "listed"]

    @cached_property
    def by_short_name(self) -> dict[str, str]:
        """Player ids by folded short name."""
        return {fold(member.short): player for player, member in self.members.items()}

    def current(self, lesson: str | None) -> list[str]:
        """Those on the class list (without one, who have typed a name), and any others in that lesson."""
        usual = "listed" if self.listed else "typed"
        return [
            player
            for player, member in self.members.items()
            if member.origin == usual or (lesson and member.last_lesson == lesson)
        ]


def class_is_full() -> Refusal:
    return Refusal(
        Code.FULL,
        f"A classroom holds {limits.STUDENTS:,} students. Delete some, or make a second classroom.",
    )


def roster_of(members: Mapping[str, Member]) -> Roster:
    """A roster with its short names worked out afresh."""
    if len(members) > limits.STUDENTS:
        raise class_is_full()
    shorts = short_names([FullName(member.first, member.last, member.group) for member in members.values()])
    return Roster(
        {
            player: member if member.short == short else replace(member, short=short)
            for (player, member), short in zip(members.items(), shorts, strict=True)
        }
    )


def with_member(roster: Roster, player: str, member: Member) -> Roster:
    """Add or update one who is not listed, without going through everybody's names again."""
    after = Roster({**roster.members, player: member})
    vars(after).update(
        listed=roster.listed, by_short_name={**roster.by_short_name, fold(member.short): player}
    )
    return after


def without(roster: Roster, players: Iterable[str]) -> Roster:
    """The others keep their short names, which they have learned to look for."""
    gone = set(players)
    return Roster({player: member for player, member in roster.members.items() if player not in gone})


def renamed(roster: Roster, player: str, first: str, last: str) -> Roster:
    member = roster.members[player]
    listed_as = (member.listed_as or member.name) if member.origin in ("listed", "former") else None
    return roster_of({**roster.members, player: replace(member, first=first, last=last, listed_as=listed_as)})


@dataclass(frozen=True, slots=True)
class Merged:
    roster: Roster
    players: tuple[str, ...]
    """The player that each line of the class list turned out to be."""
    missing: tuple[str, ...]
    """Listed students whom the class list does not have."""


def merge(roster: Roster, lines: Sequence[Member], new_ids: Sequence[str], drop_missing: bool) -> Merged:
    """Bring the roster up to date with a class list. `new_ids` has a player id to spare for each line."""
    known = _recognize(roster, lines)
    members = dict(roster.members)
    players = tuple(known.get(place, new_ids[place]) for place in range(len(lines)))
    for player, line in zip(players, lines, strict=True):
        before = members.get(player)
        if before and before.listed_as and fold(before.listed_as) == fold(line.name):
            line = replace(line, first=before.first, last=before.last, listed_as=before.listed_as)
        members[player] = (
            replace(line, id=line.id or before.id, group=line.group or before.group) if before else line
        )
    seen = set(players)
    missing = tuple(
        each for each, member in members.items() if member.origin == "listed" and each not in seen
    )
    for player in missing if drop_missing else ():
        members[player] = replace(members[player], origin="former")
    return Merged(roster_of(members), players, missing)


def _recognize(roster: Roster, lines: Sequence[Member]) -> dict[int, str]:
    """For the lines that are students already here: their player ids. The surest signs are tried first."""
    known: dict[int, str] = {}

    def match_by(sign: Callable[[Member], Hashable | None], *, despite_ids: bool = False) -> None:
        claimed = set(known.values())
        free: dict[Hashable, list[str]] = defaultdict(list)
        for player, member in roster.members.items():
            if player not in claimed and (key := sign(member)) is not None:
                free[key].append(player)
        for place, line in enumerate(lines):
            candidates = free.get(sign(line), []) if place not in known else []
            for player in candidates:
                school_id = roster.members[player].id
                if despite_ids or not school_id or not line.id or school_id == line.id:
                    known[place] = player
                    candidates.remove(player)
                    break

    def listed_name(member: Member) -> str:
        return fold(member.listed_as or member.name)

    match_by(lambda member: member.id and (member.id, listed_name(member)))
    names = {listed_name(member) for member in roster.members.values()}
    familiar = sum(listed_name(line) in names for line in lines)
    # The same children under ids that are nearly all new: the list comes from another system.
    other_system = 2 * familiar > len(lines) > 1 and 2 * len(known) < familiar
    match_by(lambda member: (listed_name(member), member.group), despite_ids=other_system)
    match_by(listed_name, despite_ids=other_system)
    match_by(lambda member: fold(member.name))
    if not other_system:
        # A changed name. The id alone proves nothing, since two lists may both just number their rows.
        match_by(lambda member: member.id and (member.id, fold(member.last)))
        match_by(lambda member: member.id and (member.id, fold(member.first)))
    return known
