"""All the tables that this process serves, as the routes see them."""

import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager

from space_dominoes import Record, View
from space_dominoes.tables import _commands
from space_dominoes.tables import _logger as logger
from space_dominoes.tables._codec import restore
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._events import Event, Settings
from space_dominoes.tables._live import Command, Live, Reaction, Watcher, settle
from space_dominoes.tables._log import Log
from space_dominoes.tables._metrics import SOCKETS, TABLES_CREATED
from space_dominoes.tables._moment import Moment
from space_dominoes.tables._past import finished_round, finished_rounds
from space_dominoes.tables._presence import Presence
from space_dominoes.tables._seat import Seat
from space_dominoes.tables._secrets import TABLE_ID, for_logs, new_table_id
from space_dominoes.tables._store import Store
from space_dominoes.tables._table import Table
from space_dominoes.tables._upkeep import Upkeep

SeatCommand = Callable[[Moment, int], Sequence[Event]]


class Hall:
    def __init__(self, store: Store, *, keep_seconds: float = 0) -> None:
        self._log = Log(store)
        self._keep_seconds = keep_seconds
        self._presence = Presence()
        self._upkeep = Upkeep(self._log, self._presence)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        self._upkeep.start(self._keep_seconds)
        try:
            yield
        finally:
            await self._upkeep.stop()
            await self._log.close()

    async def check_health(self) -> None:
        await self._log.read(Store.ping)

    async def create(self, settings: Settings, seats: Sequence[Seat]) -> str:
        table_id = new_table_id()
        table, entry = settle(table_id, None, _commands.create(settings, seats), time.time())
        await self._log.append(entry)
        for seat in seats:
            self._presence.see(seat.device)
        TABLES_CREATED.inc()
        logger.info("table_created", table=for_logs(table_id), seats=[seat.kind for seat in seats])
        self._upkeep.keep(table_id, table)
        return table_id

    async def find(self, table_id: str) -> Live:
        """The table as this process last knew it, loaded if it is not in memory."""
        live = self._upkeep.live.get(table_id) or await self._load(table_id)
        live.used_at = time.monotonic()
        return live

    async def _load(self, table_id: str) -> Live:
        if not TABLE_ID.fullmatch(table_id):
            raise TableError("no_such_table")
        table = await self._log.read(lambda store: restore(*store.current_round(table_id)))
        if table is None:
            raise TableError("no_such_table")
        live = self._upkeep.keep(table_id, table)
        live.behind = True  # news that came during the read found no table to wake
        return live

    async def look(self, table_id: str, token: str | None) -> Live:
        """The table as it is now, for a spectator or the holder of a valid token."""
        live = await self.find(table_id)
        await live.catch_up()
        if token is not None:
            self._greet(live, live.moment().seat(token))
        return live

    async def act(self, live: Live, token: str | None, command: SeatCommand) -> Moment:
        """Run a command for the seat that holds `token`."""

        def for_seat(moment: Moment) -> Sequence[Event]:
            seat = moment.seat(token)
            self._presence.see(moment.table.seats[seat].device)
            return command(moment._replace(away=moment.away - {seat}), seat)

        return await self._run(live, for_seat)

    async def seat_newcomer(self, table_id: str, token: str, command: Command) -> int:
        """Run a command that gives a seat to `token`."""
        live = await self.find(table_id)
        seat = (await self._run(live, command)).seat(token)
        self._greet(live, seat)
        return seat

    async def _run(self, live: Live, command: Command) -> Moment:
        moment = await live.run(command)
        self._upkeep.wake_bot(live)
        return moment

    def _greet(self, live: Live, seat: int) -> None:
        self._presence.see(live.table.seats[seat].device)
        live.take_attendance()

    async def react(self, live: Live, seat: int, text: str) -> None:
        reaction = Reaction(secrets.token_hex(4), seat, text)
        await self._log.tell([["reaction", live.id, *reaction]])
        live.react(reaction)

    @contextmanager
    def watch(self, live: Live, token: str | None) -> Iterator[Watcher]:
        watcher = Watcher(None if token is None else live.table.seats[live.moment().seat(token)].device)
        live.watchers.add(watcher)
        try:
            with SOCKETS.track_inprogress():
                yield watcher
        finally:
            live.watchers.remove(watcher)
            live.used_at = time.monotonic()

    async def hint_view(self, table_id: str, token: str | None) -> View:
        """What a hint may be worked out from."""
        moment = (await self.look(table_id, token)).moment()
        table, seat = moment.table, moment.seat(token)
        if table.round is None or not table.can_hint(seat):
            raise TableError("no_hint" if table.turn == seat else "not_your_turn")
        return table.round.view(seat, table.match)

    async def finished_round(self, table_id: str, match: int | None, number: int) -> Table:
        key = await self._match_key(table_id, match)
        return await self._log.read_at_length(lambda store: finished_round(store, *key, number))

    async def record(self, table_id: str, match: int | None) -> Record:
        key = await self._match_key(table_id, match)
        return await self._log.read_at_length(lambda store: finished_rounds(store, *key))

    async def _match_key(self, table_id: str, match: int | None) -> tuple[str, int]:
        live = await self.look(table_id, None)
        return live.id, match or live.table.match_number
