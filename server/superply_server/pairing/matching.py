"""The best way to put people in twos, as a maximum-weight matching."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import TypeVar

T = TypeVar("T")
Faults = tuple[int, ...]
"""What is wrong with one pair, the gravest kind first. Each is 0 or more."""

STRETCH = 120
"""How many people are matched at once. Matching takes cubic time, so a longer line is cut into stretches."""


def best_pairs(line: Sequence[T], faults: Callable[[T, T], Faults], *, grave: int) -> list[tuple[T, T]]:
    """Pair an even number of people with the fewest faults of the first kind, then of the second, and so on.

    `line` has good partners near each other. Up to `STRETCH` people, the answer is the best there is. Beyond
    that it is the best within each stretch, and stretches are joined for as long as they hold a fault of the
    first `grave` kinds, so those faults occur only if the whole line cannot avoid them.
    """
    if len(line) % 2:
        raise ValueError("An odd number cannot be put in twos.")
    stretches = -(-len(line) // STRETCH)
    cuts = [0] + [len(line) // 2 * (number + 1) // stretches * 2 for number in range(stretches)]
    paired = [_match(line[start:end], faults) for start, end in pairwise(cuts)]

    place = 0
    while place < len(paired) and len(paired) > 1:
        if not any(any(faults(*pair)[:grave]) for pair in paired[place]):
            place += 1
            continue
        reach = -(-2 * len(paired[place]) // STRETCH)  # growing fast keeps the number of tries small
        place, end = max(place - reach, 0), min(place + 1 + reach, len(paired))
        paired[place:end] = [_match(line[cuts[place] : cuts[end]], faults)]
        del cuts[place + 1 : end]
    return [pair for stretch in paired for pair in stretch]


def _match(people: Sequence[T], faults: Callable[[T, T], Faults]) -> list[tuple[T, T]]:
    import rustworkx

    edges = list(combinations(range(len(people)), 2))
    costs = _as_numbers([faults(people[a], people[b]) for a, b in edges], pairs=len(people) // 2)
    ceiling = max(costs) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(people)))
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in zip(edges, costs, strict=True)])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(people[a], people[b]) for a, b in sorted(map(sorted, matching))]


def _as_numbers(faults: list[Faults], pairs: int) -> list[int]:
    """One number for each pair, in which a fault outweighs all the lesser faults of a whole matching.

    rustworkx takes 128-bit weights, which is room for six or seven kinds.
    """
    costs = [0] * len(faults)
    for kind in zip(*faults, strict=True):
        room = max(kind) * pairs + 1
        if room > 1:
            costs = [cost * room + fault for cost, fault in zip(costs, kind, strict=True)]
    return costs
