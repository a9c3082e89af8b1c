"""A table together with what is not stored: the time, and who is there.

Presence is not attention. An open page or any request shows that a *device* is there, which protects its
cards: nobody can be given the seat of a device that is present. Only a tap, a key or a command shows that a
*person* is there. That alone keeps the host's powers, takes a seat back from a bot, or asks for a rematch.
"""

import math
from typing import Literal, NamedTuple

from space_dominoes.tables.table import Table

AWAY_SECONDS = 6.0
"""After this long without a sign, the others see that a player is away. It gives them no power."""
GONE_SECONDS = 120.0
"""After this long, they may go on without the player."""
PATIENCE_SECONDS = 60.0
"""How long a table with no turn clock waits for a player who does nothing."""
THINKING_SECONDS = 300.0
"""The same, for one who keeps tapping, as on a draft."""
GRACE_SECONDS = 1.0
"""A move made as the clock runs out has still to cross the network."""


class Countdown(NamedTuple):
    purpose: Literal["move", "deal"]
    seconds: float

    @property
    def due_in(self) -> float:
        return self.seconds + GRACE_SECONDS * (self.purpose == "move")


class Attendance(NamedTuple):
    """What can change about a seat while nothing is stored."""

    away: bool = False
    gone: bool = False
    replaceable: bool = False
    unattended: bool = False
    overdue: bool = False


class Moment(NamedTuple):
    table: Table
    now: float
    absences: tuple[float, ...]
    """By seat, the seconds since the last sign of its device; 0 where there is no player."""
    idleness: tuple[float, ...]
    """By seat, the seconds since its player last did something; 0 where there is no player."""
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
    def overdue(self) -> tuple[int, ...]:
        """The seats that have let a club's deadline pass. Days are long, so no outage excuses them."""
        deadline = self.table.deadline
        return self.table.awaited if deadline is not None and self.now >= deadline else ()

    @property
    def attendance(self) -> list[Attendance]:
        overdue = self.overdue
        if self.table.settings.slow:  # being away is normal there
            return [Attendance(overdue=n in overdue) for n in range(len(self.absences))]
        lively = max(self.absences) <= AWAY_SECONDS and max(self.idleness) <= GONE_SECONDS
        if lively and self.waited < PATIENCE_SECONDS and not overdue:
            return [Attendance()] * len(self.absences)
        return [
            Attendance(self.away(n), self.gone(n), self.replaceable(n), self.unattended(n), n in overdue)
            for n in range(len(self.absences))
        ]

    @property
    def unchanged_for(self) -> float:
        """For how long time alone will change neither the attendance nor the table."""
        waits = [PATIENCE_SECONDS - self.waited, GONE_SECONDS - self.waited, THINKING_SECONDS - self.waited]
        for absence in filter(None, self.absences):
            waits += [AWAY_SECONDS - absence, GONE_SECONDS - self._unexcused(absence)]
        for idle in filter(None, self.idleness):
            waits += [PATIENCE_SECONDS - idle, GONE_SECONDS - self._unexcused(idle)]
        if countdown := self.countdown:
            waits.append(max(countdown.due_in, 0))
        if (deadline := self.table.deadline) is not None:
            waits.append(deadline - self.now)
        return min((wait for wait in waits if wait >= 0), default=math.inf)

    def away(self, seat: int) -> bool:
        return self.absences[seat] > AWAY_SECONDS

    def gone(self, seat: int) -> bool:
        return self._unexcused(self.absences[seat]) > GONE_SECONDS

    def unattended(self, number: int) -> bool:
        """Whether its player has long done nothing, though a bot has the seat or the table waits for it."""
        if self._unexcused(self.idleness[number]) <= GONE_SECONDS:
            return False
        overdue = self.table.awaits(number) and self.waited > GONE_SECONDS and self.countdown is None
        return overdue or self.table.seats[number].stand_in is not None

    def can_host(self, seat: int) -> bool:
        seats, host = self.table.seats, self.table.host
        if self.table.settings.duplicate or self.table.settings.club:
            return False
        if host is None or seats[seat].device == seats[host].device:
            return True
        return seats[host].left or self.gone(host) or self.unattended(host)

    def replaceable(self, number: int) -> bool:
        """Whether the others may hand this seat to a bot, or leave it out of a rematch."""
        table = self.table
        seat = table.seats[number]
        if not seat.is_player or table.phase == "lobby" or table.is_closed:
            return False
        if table.settings.duplicate or table.settings.slow:
            return False
        overdue = table.awaits(number) and self.waited >= PATIENCE_SECONDS
        if table.phase == "match_over":
            asked = any(each.ready for each in table.seats)
            return not seat.left and ((asked and overdue) or self.gone(number))
        if seat.stand_in:
            return False
        if table.phase == "round_over":
            return self.gone(number)
        # A turn clock is a promise, so only its running out takes a seat.
        thinking = self.idleness[number] < PATIENCE_SECONDS and self.waited < THINKING_SECONDS
        return table.settings.turn_seconds is None and ((overdue and not thinking) or self.gone(number))

    def _unexcused(self, seconds: float) -> float:
        return min(seconds, self.now - self.serving_since)
