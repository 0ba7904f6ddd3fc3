"""Union, intersection and difference of sets."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

from superply_server.arithmetic.writing import write_set
from superply_server.games.superply.answers import SET
from superply_server.games.superply.topic import Cell, Hint, Topic

Members = frozenset[int]


def _sets(digits: str) -> dict[str, Members]:
    """Each set by its text, from "12 345" for {1, 2} and {3, 4, 5}."""
    sets = [frozenset(map(int, members)) for members in digits.split()]
    return {write_set(members): members for members in sets}


_SMALL = _sets("12 34 56 135 246 25 14 36 123 456")
_LARGE = _sets("123 456 135 246 1234 3456 1256 235 146 2345")


def _combined(
    sign: str, keep: str, combine: Callable[[Members, Members], Members]
) -> Callable[[str, str], Cell]:
    def cell(row: str, col: str) -> Cell:
        known = _SMALL | _LARGE
        members, fact = combine(known[row], known[col]), f"{row} {sign} {col}"
        return Cell(write_set(members), members, fact, f"Keep what is {keep}: {fact} = {write_set(members)}")

    return cell


def _hint(kind: str, args: tuple[int, ...], phrase: str, fits: Callable[[Members], bool | None]) -> Hint:
    text, miss = f"Find a set with {phrase}.", f"is not a set with {phrase}"
    return Hint(kind, tuple(map(str, args)), text, miss, lambda _, members: fits(members))


def _has(*wanted: int) -> Hint:
    phrase = f"{wanted[0]} as a member" if len(wanted) == 1 else f"both {wanted[0]} and {wanted[1]} in it"
    return _hint("has-members", wanted, phrase, lambda members: members.issuperset(wanted))


def _lacks(member: int) -> Hint:
    text = f"Find a set that does not have {member} in it."
    return Hint(
        "lacks-member", (str(member),), text, f"has {member} in it", lambda _, found: member not in found
    )


def _size(count: int) -> Hint:
    phrase = {0: "no members", 1: "exactly 1 member"}.get(count, f"exactly {count} members")
    return _hint("member-count", (count,), phrase, lambda members: len(members) == count)


def _greatest(member: int) -> Hint:
    phrase = f"{member} as its greatest member"
    return _hint("greatest-member", (member,), phrase, lambda members: max(members, default=0) == member)


def _only(parity: str, allowed: set[int]) -> Hint:
    # Whether the empty set has "only even members" is a puzzle of its own.
    phrase = f"only {parity} members"
    return _hint(f"only-{parity}", (), phrase, lambda members: members <= allowed if members else None)


_HINTS = [
    *map(_has, range(1, 7)),
    *(_has(*pair) for pair in combinations(range(1, 7), 2) if pair[1] - pair[0] <= 2),
    *map(_lacks, range(1, 7)),
    *map(_size, range(7)),
    *map(_greatest, range(2, 7)),
    *(_only("even", {2, 4, 6}), _only("odd", {1, 3, 5})),
]

SETS_UNION = Topic(
    id="sets-union",
    title="Sets: union",
    corner="∪",
    ask="Each cell holds everything that is in its row's set, its column's set, or both.",
    rows=tuple(_SMALL),
    cols=tuple(_SMALL),
    classic=(tuple(_SMALL)[:6], tuple(_SMALL)[:6]),
    size=5,
    largest=7,
    cell=_combined("∪", "in either set", frozenset.union),
    hints=_HINTS,
    answer=SET,
    terms={"member": "One of the things in a set. {2, 5} has two members. The empty set, ∅, has none."},
)

SETS_INTERSECTION = replace(
    SETS_UNION,
    id="sets-intersection",
    title="Sets: intersection",
    corner="∩",
    ask="Each cell holds what is in both its row's set and its column's set.",
    rows=tuple(_LARGE),
    cols=tuple(_LARGE),
    classic=(tuple(_LARGE)[:6], tuple(_LARGE)[:6]),
    cell=_combined("∩", "in both sets", frozenset.intersection),
)

SETS_DIFFERENCE = replace(
    SETS_UNION,
    id="sets-difference",
    title="Sets: difference",
    corner="−",
    ask="Each cell holds what is in its row's set but not in its column's set.",
    rows=tuple(_LARGE),
    classic=(tuple(_LARGE)[:6], tuple(_SMALL)[:6]),
    cell=_combined("−", "only in the first set", frozenset.difference),
)
