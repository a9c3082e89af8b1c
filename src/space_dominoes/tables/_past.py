"""A table's finished rounds, read back from the store. Each call blocks."""

from datetime import UTC, datetime
from itertools import count

from space_dominoes import Record
from space_dominoes.tables._codec import restore
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._store import Store
from space_dominoes.tables._table import Table


def finished_round(store: Store, table_id: str, match: int, number: int) -> Table:
    """The table as it stood after one round."""
    stored = store.past_round(table_id, match, number)
    table = restore(*stored) if stored else None
    if table is None or table.phase == "playing":
        raise TableError("no_such_round")
    return table


def finished_rounds(store: Store, table_id: str, match: int) -> Record:
    """The record of a match so far, without the round in play."""
    rounds, origins, last, began = [], [], None, 0.0
    for number in count(1):
        stored = store.past_round(table_id, match, number)
        if stored is None or (table := restore(*stored)) is None:
            break
        last, began = table, began or stored[1][0].at
        if table.round is None or table.phase == "playing":
            break
        rounds.append(table.round)
        origins.append(table.origin)
    if last is None:
        raise TableError("no_such_round")
    date = datetime.fromtimestamp(began, UTC).date().isoformat()
    return Record(
        tuple(seat.name or "" for seat in last.seats), tuple(rounds), tuple(origins), last.match, date
    )
