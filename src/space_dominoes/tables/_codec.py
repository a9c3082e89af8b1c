"""Between tables and stored rows."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter

from space_dominoes.tables._apply import apply
from space_dominoes.tables._events import Dealt, Event
from space_dominoes.tables._store import Checkpoint, Entry, Row
from space_dominoes.tables._table import Standing, Table

_KINDS: dict[str, type] = {kind.__name__: kind for kind in get_args(Event)}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _write(kind: type, value: object) -> str:
    return _adapter(kind).dump_json(value).decode()


def advance(table_id: str, table: Table | None, events: Sequence[Event], at: float) -> tuple[Table, Entry]:
    """The table after `events`, and what must be stored for that to be true."""
    rows, checkpoint = [], None
    for event in events:
        before, table = table, apply(table, event, at)
        rows.append(Row(table.version, at, type(event).__name__, _write(type(event), event)))
        if before and isinstance(event, Dealt):
            standing = _write(Standing, Standing(**_carried(before)))
            checkpoint = Checkpoint(table.match_number, table.round_number, before.version, standing)
    assert table is not None
    return table, Entry(table_id, rows, checkpoint)


def restore(checkpoint: Checkpoint | None, rows: Iterable[Row]) -> Table | None:
    """The table that a checkpoint and the rows after it, or else a whole log, add up to."""
    if checkpoint is None:
        return replay(None, rows)
    return replay(Table(**_carried(_adapter(Standing).validate_json(checkpoint.data))), rows)


def replay(table: Table | None, rows: Iterable[Row]) -> Table | None:
    for row in rows:
        table = apply(table, _adapter(_KINDS[row.kind]).validate_json(row.data), row.at)
    return table


def _carried(standing: Standing) -> dict[str, Any]:
    return {field.name: getattr(standing, field.name) for field in fields(Standing)}
