"""The summaries of clubs' games, in SQL. Each call blocks; `_sql_log.py` runs them off the event loop."""

from collections.abc import Iterable, Sequence

import msgspec
import sqlalchemy as sa

from space_dominoes.service import diagnostics
from space_dominoes.storage._schema import checkpoints, club_games, events
from space_dominoes.storage._store import Store
from space_dominoes.tables.secrets import abridged
from space_dominoes.tables.summary import Summary

_REMINDERS_AT_ONCE = 50
_DECODER = msgspec.json.Decoder(Summary)
_STORED = club_games.c["table_id", "data"]
_UNSETTLED = sa.select(*_STORED).where(
    club_games.c.club_id == sa.bindparam("club_id"), club_games.c.settled == sa.false()
)


def unsettled(store: Store, club_id: str) -> list[Summary]:
    return _decoded(store.read(_UNSETTLED, club_id=club_id))


def settle(store: Store, table_ids: Sequence[str]) -> None:
    with store.transaction() as connection:
        connection.execute(
            club_games.update().where(club_games.c.table_id.in_(table_ids)).values(settled=True)
        )


def take_reminders(store: Store, now: float) -> tuple[list[Summary], float | None]:
    is_due = club_games.c.remind_at <= now
    some = sa.select(club_games.c.table_id).where(is_due).limit(_REMINDERS_AT_ONCE)
    # It asks again whether each is due, so that of two processes only one gets it.
    take = club_games.update().where(club_games.c.table_id.in_(some), is_due).values(remind_at=None)
    with store.transaction() as connection:
        taken = connection.execute(take.returning(*_STORED)).all()
        return _decoded(taken), connection.scalar(sa.select(sa.func.min(club_games.c.remind_at)))


def rewrite(store: Store, club_id: str, keys: Sequence[str], old: str, new: str) -> None:
    games = sa.select(club_games.c.table_id).where(club_games.c.club_id == club_id)
    with store.transaction() as connection:
        for rows in (events, checkpoints):
            replaced = sa.func.replace(rows.c.data, old, new)
            for among in (rows.c.table_id.in_(games), rows.c.table_id.in_(keys)):
                connection.execute(rows.update().where(among, rows.c.data != replaced).values(data=replaced))


def _decoded(rows: Iterable[Sequence[str]]) -> list[Summary]:
    """One that is damaged must not shut its club. Its table's next change writes it afresh."""
    games = []
    for table_id, data in rows:
        try:
            games.append(_DECODER.decode(data))
        except (msgspec.MsgspecError, TypeError):
            diagnostics.warning("table_damaged", table=abridged(table_id), version=None)
    return games
