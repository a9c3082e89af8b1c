"""Who sits with whom. Nothing here is random, so nobody can choose a seat after seeing the shuffle."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, combinations, permutations

from space_dominoes.rules.board import MAX_PLAYERS, MIN_PLAYERS

Tables = tuple[tuple[int | None, ...], ...]
"""The entrant in each seat. `None` is a bot, which only a database of version 2 can hold."""

Meetings = Counter[tuple[int | None, int | None]]


def pair(ranked: Sequence[int], seats: int, earlier: Sequence[Tables]) -> Tables:
    """Tables with as few repeated meetings as can be found, and then of neighbours in the standings."""
    met: Meetings = Counter(two for stage in earlier for table in stage for two in permutations(table, 2))
    if seats == 2 and len(ranked) % 2 == 0:
        places = _best_pairs(ranked, met, len(earlier))
    else:
        places = _by_swapping(ranked, table_sizes(len(ranked), seats), met)
    # The tables play the same deals, so their leaders must not all hold the same cards.
    return tuple(
        tuple(ranked[table[(seat + number) % len(table)]] for seat in range(len(table)))
        for number, table in enumerate(sorted(map(sorted, places)))
    )


def table_sizes(entrants: int, seats: int) -> list[int]:
    """As near to `seats` as the field allows, and never with a bot, which would favour some entrants."""
    fewest, most = -(-entrants // MAX_PLAYERS), entrants // MIN_PLAYERS
    tables = min(max(round(entrants / seats), fewest), most)
    return [(entrants + number) // tables for number in range(tables)]


def _best_pairs(field: Sequence[int], met: Meetings, stages_played: int) -> list[list[int]]:
    import networkx  # a browser has no tournaments, and no such library

    # Among this many neighbours, all can be given somebody new; to look further would only cost time.
    reach, a_repeat = 4 * (stages_played + 1), len(field) ** 3
    graph = networkx.Graph()
    for a, b in combinations(range(len(field)), 2):
        if b - a <= reach:
            graph.add_edge(a, b, weight=a_repeat * met[field[a], field[b]] + (b - a) ** 2)
    return [list(two) for two in networkx.min_weight_matching(graph)]


def _by_swapping(field: Sequence[int], sizes: Sequence[int], met: Meetings) -> list[list[int]]:
    """No library matches groups. From the standings' order, make the nearest swaps that save a repeat."""
    places = list(range(len(field)))
    tables = [range(end - size, end) for size, end in zip(sizes, accumulate(sizes), strict=True)]
    table_of = [table for table in tables for _ in table]

    def repeats(place: int, at: int) -> int:
        """For whoever has `place` in the standings, if they took the chair `at`."""
        return sum(met[field[place], field[places[other]]] for other in table_of[at] if other != at)

    def swap(chair: int) -> bool:
        for other in sorted(range(len(places)), key=lambda other: abs(other - chair)):
            a, b = places[chair], places[other]
            before, after = repeats(a, chair) + repeats(b, other), repeats(b, chair) + repeats(a, other)
            if other not in table_of[chair] and after < before:
                places[chair], places[other] = b, a
                return True
        return False

    while sum(swap(chair) for chair in reversed(range(len(places))) if repeats(places[chair], chair)):
        pass
    return [[places[chair] for chair in table] for table in tables]
