"""Who sits with whom. Nothing here is random, so nobody can choose a seat after seeing the shuffle."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations

Seated = int | None
"""An entrant, or a bot."""

Tables = tuple[tuple[Seated, ...], ...]
Meetings = Counter[tuple[Seated, Seated]]


def pair(ranked: Sequence[int], seats: int, earlier: Sequence[Tables]) -> Tables:
    """Tables with as few repeated meetings as can be found, and then of neighbours in the standings."""
    met: Meetings = Counter(two for stage in earlier for table in stage for two in permutations(table, 2))
    met[None, None] += 1  # so that bots are spread over the tables
    field: list[Seated] = [*ranked, *[None] * (-len(ranked) % seats)]
    places = _best_pairs(field, met, len(earlier)) if seats == 2 else _by_swapping(field, seats, met)
    # A seat's holders are compared with one another, so the leaders of the tables must not all hold the same.
    return tuple(
        tuple(field[table[(seat + number) % seats]] for seat in range(seats))
        for number, table in enumerate(sorted(map(sorted, places)))
    )


def _best_pairs(field: Sequence[Seated], met: Meetings, stages_played: int) -> list[list[int]]:
    import networkx  # a browser has no tournaments, and no such library

    # Among this many neighbours, all can be given somebody new; to look further would only cost time.
    reach, a_repeat = 4 * (stages_played + 1), len(field) ** 3
    graph = networkx.Graph()
    for a, b in combinations(range(len(field)), 2):
        if b - a <= reach:
            graph.add_edge(a, b, weight=a_repeat * met[field[a], field[b]] + (b - a) ** 2)
    return [list(two) for two in networkx.min_weight_matching(graph)]


def _by_swapping(field: Sequence[Seated], seats: int, met: Meetings) -> list[list[int]]:
    """No library matches groups. From the standings' order, make the nearest swaps that save a repeat."""
    places = list(range(len(field)))

    def repeats(place: int, at: int) -> int:
        """For whoever has `place` in the standings, if they took the chair `at`."""
        first = at - at % seats
        return sum(
            met[field[place], field[places[other]]] for other in range(first, first + seats) if other != at
        )

    def swap(chair: int) -> bool:
        for other in sorted(range(len(places)), key=lambda other: abs(other - chair)):
            a, b = places[chair], places[other]
            before, after = repeats(a, chair) + repeats(b, other), repeats(b, chair) + repeats(a, other)
            if other // seats != chair // seats and after < before:
                places[chair], places[other] = b, a
                return True
        return False

    while sum(swap(chair) for chair in reversed(range(len(places))) if repeats(places[chair], chair)):
        pass
    return [places[first : first + seats] for first in range(0, len(places), seats)]
