"""A table together with what is not stored: the time, and who is away."""

from typing import Literal, NamedTuple

from space_dominoes.tables._apply import PATIENCE_SECONDS
from space_dominoes.tables._errors import TableError
from space_dominoes.tables._table import Table


class Clock(NamedTuple):
    purpose: Literal["move", "deal"]
    seconds: float


class Moment(NamedTuple):
    table: Table
    now: float
    away: frozenset[int] = frozenset()
    serving_since: float = 0.0
    """Time during which the server was down is not held against a player."""

    @property
    def waited(self) -> float:
        return self.now - max(self.table.waiting_since, self.serving_since)

    @property
    def clock(self) -> Clock | None:
        table = self.table
        if table.deal_at is not None and not table.has_open_seat:
            return Clock("deal", table.deal_at - self.now)
        if table.settings.turn_seconds and table.turn is not None and not table.bot_on_turn:
            return Clock("move", table.settings.turn_seconds - self.waited)
        return None

    @property
    def attendance(self) -> tuple[frozenset[int], list[bool]]:
        """Who is away, and who is replaceable: what can change in a view while nothing is stored."""
        return self.away, [self.replaceable(seat) for seat in range(len(self.table.seats))]

    def seat(self, token: str | None) -> int:
        seat = None if token is None else self.table.seat_of(token)
        if seat is None:
            raise TableError("bad_token")
        return seat

    def can_host(self, seat: int) -> bool:
        seats, host = self.table.seats, self.table.host
        if host is None or host in self.away or seats[host].stand_in:
            return True
        return seats[seat].device == seats[host].device

    def replaceable(self, number: int) -> bool:
        """Whether the others may hand this seat to a bot."""
        table = self.table
        seat = table.seats[number]
        if number not in self.away and self.waited < PATIENCE_SECONDS:
            return False
        if not seat.is_player or seat.stand_in or table.phase == "lobby":
            return False
        holds_up_rematch = table.phase == "match_over" and seat.awaited and any(s.ready for s in table.seats)
        return number in self.away or table.turn == number or holds_up_rematch
