"""A table together with what is not stored: the time, and who is absent."""

import math
from typing import Literal, NamedTuple

from space_dominoes.tables.table import Table

AWAY_SECONDS = 6.0
"""After this long without a sign, the others see that a player is away. It gives them no power."""
GONE_SECONDS = 120.0
"""After this long, they may go on without the player."""
PATIENCE_SECONDS = 60.0
"""How long a table waits for a player who is there but does nothing."""
GRACE_SECONDS = 1.0
"""A move made as the clock runs out has still to cross the network."""


class Countdown(NamedTuple):
    purpose: Literal["move", "deal"]
    seconds: float

    @property
    def due_in(self) -> float:
        return self.seconds + GRACE_SECONDS * (self.purpose == "move")


class Moment(NamedTuple):
    table: Table
    now: float
    absences: tuple[float, ...]
    """By seat, the seconds since the last sign of its player; 0 where there is no player."""
    serving_since: float = 0.0
    """The end of the last outage. What came before it is held against nobody."""
    released: int = 0
    """In a tournament, how many of this table's deals every table has finished."""

    @property
    def sealed(self) -> bool:
        """Whether other tables have yet to finish this table's latest deal."""
        return self.table.settings.duplicate is not None and self.table.round_number > self.released

    @property
    def waited(self) -> float:
        return self.now - max(self.table.waiting_since, self.serving_since)

    @property
    def countdown(self) -> Countdown | None:
        table = self.table
        if table.patience is not None and not table.has_open_seat:
            return Countdown("deal", table.patience - self.waited)
        if table.settings.turn_seconds and table.turn is not None and not table.bot_on_turn:
            return Countdown("move", table.settings.turn_seconds - self.waited)
        return None

    @property
    def attendance(self) -> list[tuple[bool, bool, bool]]:
        """By seat, `away`, `gone` and `replaceable`: what can change in a view while nothing is stored."""
        if max(self.absences) <= AWAY_SECONDS and self.waited < PATIENCE_SECONDS:
            return [(False, False, False)] * len(self.absences)
        return [(self.away(n), self.gone(n), self.replaceable(n)) for n in range(len(self.absences))]

    @property
    def unchanged_for(self) -> float:
        """For how long time alone will change neither the attendance nor the table."""
        waits = [PATIENCE_SECONDS - self.waited]
        for absence in filter(None, self.absences):
            waits += [AWAY_SECONDS - absence, GONE_SECONDS - self._unexcused(absence)]
        if countdown := self.countdown:
            waits.append(max(countdown.due_in, 0))
        return min((wait for wait in waits if wait >= 0), default=math.inf)

    def away(self, seat: int) -> bool:
        return self.absences[seat] > AWAY_SECONDS

    def gone(self, seat: int) -> bool:
        return self._unexcused(self.absences[seat]) > GONE_SECONDS

    def can_host(self, seat: int) -> bool:
        seats, host = self.table.seats, self.table.host
        if self.table.settings.duplicate:
            return False
        return host is None or seats[seat].device == seats[host].device or seats[host].left or self.gone(host)

    def replaceable(self, number: int) -> bool:
        """Whether the others may hand this seat to a bot."""
        table = self.table
        seat = table.seats[number]
        if not seat.is_player or seat.stand_in or table.phase == "lobby" or table.settings.duplicate:
            return False
        holds_up_rematch = table.phase == "match_over" and seat.awaited and any(s.ready for s in table.seats)
        keeps_waiting = self.waited >= PATIENCE_SECONDS and (table.turn == number or holds_up_rematch)
        return keeps_waiting or self.gone(number)

    def _unexcused(self, absence: float) -> float:
        return min(absence, self.now - self.serving_since)
