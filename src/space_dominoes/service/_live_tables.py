"""All the tables that this service has in memory, and who may do what at them."""

import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress

from space_dominoes.service import diagnostics
from space_dominoes.service._live_table import LiveTable, OnStored
from space_dominoes.service._past import current_table
from space_dominoes.service._replica import Parts
from space_dominoes.service.host import VersionTakenError
from space_dominoes.tables import commands, seating
from space_dominoes.tables.entries import first_entry
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.events import Duplicate, Event, Settings
from space_dominoes.tables.moment import Moment
from space_dominoes.tables.seat import Seat
from space_dominoes.tables.secrets import abridged
from space_dominoes.tables.table import Caller, Table
from space_dominoes.tables.view import Reaction

SeatCommand = Callable[[Moment, int], Sequence[Event]]


class LiveTables:
    def __init__(self, parts: Parts) -> None:
        self.by_id: dict[str, LiveTable] = {}
        self.released: Callable[[Duplicate], Awaitable[int]] | None = None
        """How many of a table's deals its tournament has released. Set late, as each needs the other."""
        self.on_stored: OnStored = lambda before, after, entry: None
        """Set late too."""
        self._parts = parts
        parts.metrics.gauge("live_tables", lambda: len(self.by_id))
        parts.metrics.gauge("sockets", lambda: sum(len(live.watchers) for live in self.by_id.values()))

    async def create(self, table_id: str, settings: Settings, seats: Sequence[Seat]) -> LiveTable:
        table, entry = first_entry(table_id, commands.create(settings, seats), self._parts.clock.now())
        with suppress(VersionTakenError):  # a repeat, which finds the table that it made
            await self._parts.log.append(entry)
            self._parts.metrics.count("tables_created")
            diagnostics.info("table_created", table=abridged(table_id), seats=[seat.kind for seat in seats])
            live = self._keep(table_id, table)
            if entry.summary:
                self.on_stored(None, live.moment(), entry)
        return await self.find(table_id)

    async def find(self, table_id: str) -> LiveTable:
        """The table as this service last knew it, loaded if it is not in memory."""
        if (live := self.by_id.get(table_id)) is None:
            live = self._keep(table_id, await current_table(self._parts.log, table_id))
            live.behind = True  # news that came during the read found no table to wake
        live.used_at = self._parts.clock.monotonic()
        return live

    def _keep(self, table_id: str, table: Table) -> LiveTable:
        live = self.by_id.setdefault(table_id, LiveTable(table_id, table, self._parts, self.on_stored))
        live.wake_bot()
        return live

    async def look(self, table_id: str, token: str | None) -> LiveTable:
        """The table as it is now, for a spectator or the holder of a good token."""
        live = await self.find(table_id)
        await live.catch_up()
        if (duplicate := live.state.settings.duplicate) and self.released:
            live.release(await self.released(duplicate))
        await self.greet(live, token)
        return live

    async def greet(self, live: LiveTable, token: str | None, *, attentive: bool = False) -> Caller:
        """Check a token, and take it as a sign of its device, and perhaps of its player's attention."""
        if (caller := live.state.caller(token)) is None:
            await live.catch_up()  # another service may have given it a seat just now
            caller = caller_at(live.state, token)
        if attentive:
            live.attend(caller)
        if (device := caller.device) is not None:
            if self._parts.presence.see(live.key, device):
                live.take_attendance()
            if any(seat.on_offer and seat.device == device for seat in live.state.seats):
                await live.run(lambda moment: seating.revoke_offers(moment, device))
        return caller

    async def act(
        self, live: LiveTable, token: str | None, command: SeatCommand, *, heirs: bool = False
    ) -> None:
        """Run a command for the seat that holds `token` or, with `heirs`, that is promised to it."""

        def for_seat(moment: Moment) -> Sequence[Event]:
            caller = caller_at(moment.table, token)
            if heirs and caller.awaited_seat is not None:
                return command(moment, caller.awaited_seat)
            return command(moment, seat_of(caller))

        await live.run(for_seat)

    async def react(self, live: LiveTable, seat: int, text: str) -> None:
        reaction = Reaction(id=secrets.token_hex(4), seat=seat, reaction=text)
        await self._parts.log.tell([["reaction", live.key, reaction]])
        live.react(reaction)

    @contextmanager
    def watch(self, live: LiveTable, caller: Caller, wake: Callable[[], None]) -> Iterator[None]:
        live.watchers.add(wake)
        try:
            with self._parts.presence.connected(live.key, caller.device) if caller.device else nullcontext():
                yield
        finally:
            live.watchers.remove(wake)
            live.used_at, live.quiet_until = self._parts.clock.monotonic(), 0.0


def caller_at(table: Table, token: str | None) -> Caller:
    if (caller := table.caller(token)) is None:
        raise RefusalError("bad_token")
    return caller


def seat_of(caller: Caller) -> int:
    if caller.seat is None:
        raise RefusalError("bad_token" if caller.awaited_seat is None else "wait_for_deal")
    return caller.seat
