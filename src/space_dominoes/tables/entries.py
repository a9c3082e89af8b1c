"""Between a table and the rows of its log."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec

from space_dominoes.tables._apply import apply
from space_dominoes.tables.commands import after_round, due, formality
from space_dominoes.tables.errors import DamagedError
from space_dominoes.tables.events import STORED_AS, Dealt, Duplicate, Event
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.summary import Summary, summary_of
from space_dominoes.tables.table import Carryover, Table

_CARRYOVER = msgspec.json.Decoder(Carryover)


class Row(NamedTuple):
    """A stored event."""

    version: int
    at: float
    kind: str
    data: str


class Checkpoint(NamedTuple):
    """What the events up to `version` add up to, just before the deal of a round."""

    match: int
    round: int
    version: int
    data: str


class Entry(NamedTuple):
    """What one command adds to one table's log: all of it is stored, or none."""

    table_id: str
    rows: Sequence[Row]
    checkpoint: Checkpoint | None = None
    summary: Summary | None = None


class Versioned(Protocol):
    @property
    def version(self) -> int: ...


State = TypeVar("State", bound=Versioned)


class Journal(Generic[State]):
    """How the events of a table, a tournament or a club become rows, and the rows a state again."""

    def __init__(
        self, names: Mapping[Any, str], apply: Callable[[State | None, Any, float], State], damage: str
    ) -> None:
        """`damage` is the code of the error for rows that do not add up."""
        self._names, self._apply, self._damage = names, apply, damage
        self._decoders = {name: msgspec.json.Decoder(kind) for kind, name in names.items()}

    def row(self, version: int, event: object, at: float) -> Row:
        return Row(version, at, self._names[type(event)], msgspec.json.encode(event).decode())

    def advance(
        self, key: str, state: State | None, events: Sequence[object], at: float
    ) -> tuple[State, Entry]:
        rows = []
        for event in events:
            state = self._apply(state, event, at)
            rows.append(self.row(state.version, event, at))
        assert state is not None
        return state, Entry(key, rows)

    def replay(self, state: State | None, rows: Iterable[Row]) -> State | None:
        for row in rows:
            version = state.version + 1 if state else 1
            try:
                state = self._apply(state, self._decoders[row.kind].decode(row.data), float(row.at))
            except Exception as error:  # a damaged row can hold anything
                raise DamagedError(self._damage, version=version) from error
            if not state.version == row.version == version:
                raise DamagedError(self._damage, version=version)
        return state


_JOURNAL = Journal[Table](STORED_AS, apply, "damaged_table")
replay = _JOURNAL.replay


def first_entry(table_id: str, events: Sequence[Event], now: float) -> tuple[Table, Entry]:
    """A new table, dealt if it waits for nobody."""
    table, _ = advance(table_id, None, events, now)
    return advance(table_id, None, [*events, *due(Moment(table, now, (), ()))], now)


def next_entry(table_id: str, moment: Moment, events: Sequence[Event]) -> tuple[Table, Entry]:
    """The table after `events` and what they bring about, and the one entry that stores it all."""
    after, entry = advance(table_id, moment.table, events, moment.now)
    for consequence in (after_round, due) if moment.table.turn is not None else (due,):
        if after.turn is None and (following := consequence(moment._replace(table=after))):
            events = [*events, *following]
            after, entry = advance(table_id, moment.table, events, moment.now)
    while after.settings.slow and (following := formality(moment._replace(table=after))):
        events = [*events, *following]
        after, entry = advance(table_id, moment.table, events, moment.now)
    return after, entry


def advance(table_id: str, table: Table | None, events: Sequence[Event], at: float) -> tuple[Table, Entry]:
    """The table after `events`, and what must be stored for that to be true."""
    rows, checkpoint = [], None
    for event in events:
        before, table = table, apply(table, event, at)
        rows.append(_JOURNAL.row(table.version, event, at))
        if before and isinstance(event, Dealt):
            carried = msgspec.json.encode(_carried(before)).decode()
            checkpoint = Checkpoint(table.match_number, table.round_number, before.version, carried)
    assert table is not None
    return table, Entry(table_id, rows, checkpoint, summary_of(table_id, table, at))


def restore(checkpoint: Checkpoint | None, rows: Iterable[Row]) -> Table | None:
    """The table that a checkpoint and the rows after it, or else a whole log, add up to."""
    if checkpoint is None:
        return replay(None, rows)
    if not is_sound(checkpoint):
        raise DamagedError("damaged_table", version=checkpoint.version)
    table = Table(**_carried(_CARRYOVER.decode(checkpoint.data)))
    table_after = replay(table, rows)
    if table_after is table:  # its deal was stored with it
        raise DamagedError("damaged_table", version=checkpoint.version + 1)
    return table_after


def duplicate_of(checkpoint: Checkpoint) -> Duplicate | None:
    return _CARRYOVER.decode(checkpoint.data).settings.duplicate if is_sound(checkpoint) else None


def is_sound(checkpoint: Checkpoint) -> bool:
    try:
        return _CARRYOVER.decode(checkpoint.data).version == checkpoint.version
    except (msgspec.MsgspecError, TypeError):
        return False


def _carried(table: Carryover) -> dict[str, Any]:
    carried = {name: getattr(table, name) for name in Carryover.__struct_fields__}
    # A member's name is stored only in their seat, which is where a club can erase it.
    return carried | ({"notices": ()} if table.settings.club or table.settings.duplicate else {})
