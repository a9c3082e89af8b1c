"""A table as its events have left it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from space_dominoes import Match, Round
from space_dominoes.records import Origin
from space_dominoes.rules.board import MIN_PLAYERS
from space_dominoes.rules.shuffle import digest
from space_dominoes.tables.events import Forfeited, Settings
from space_dominoes.tables.seat import Seat
from space_dominoes.tables.secrets import hashed

Phase = Literal["lobby", "playing", "round_over", "match_over"]

DAY_SECONDS = 24 * 3600
_NO_ORIGIN = Origin()


class Notice(Struct, frozen=True):
    """Something that everyone at the table is told."""

    version: int
    code: str
    name: str | None
    by: str | None = None


class DealResult(Struct, frozen=True):
    """How a tournament's deal went at one table, by seat."""

    points: tuple[int, ...]
    by_bot: tuple[bool, ...]
    absent: tuple[int, ...] = ()
    """The seats whose players left every move to a bot."""

    @property
    def counted(self) -> tuple[int, ...]:
        """A bot that moves for somebody can lose them points, and never win them any."""
        return tuple(min(p, 0) if bot else p for p, bot in zip(self.points, self.by_bot, strict=True))


class Caller(NamedTuple):
    """Who is asking. With no seat, a spectator."""

    seat: int | None = None
    device: str | None = None
    awaited_seat: int | None = None
    """The seat that will be the caller's from the next deal."""


SPECTATOR = Caller()


class Carryover(Struct, frozen=True):
    """What a table carries from one round to the next, and so all that a checkpoint holds."""

    settings: Settings
    seats: tuple[Seat, ...]
    secret: str
    """For the next deal."""
    version: int = 1
    match_number: int = 1
    match: Match | None = None
    round_ended_version: int = 0
    notices: tuple[Notice, ...] = ()
    results: tuple[DealResult, ...] = ()
    """Kept only in a tournament."""


class Table(Carryover, frozen=True):
    round: Round | None = None
    turn: int | None = None
    """The seat to move, while a round is in play."""
    origin: Origin = _NO_ORIGIN
    scores_before: tuple[int, ...] = ()
    """As they stood at the deal."""
    earlier: tuple[Round, ...] = ()
    """The round before each of the last mover's latest moves, as far back as they showed no hidden card."""
    waiting_since: float = 0.0
    """Since when a player could act. It lies ahead while their screen still shows the bots' moves."""
    patience: float | None = None
    """How long after `waiting_since` to deal, even if not everybody is ready."""
    dealt_version: int = 0
    redeals: int = 0
    """How often this round has been dealt afresh."""
    forfeit: Forfeited | None = None

    @property
    def phase(self) -> Phase:
        if self.turn is not None:
            return "playing"
        if self.forfeit:
            return "match_over"
        if self.match is None:
            return "lobby"
        return "match_over" if self.match.over else "round_over"

    @property
    def round_number(self) -> int:
        return self.match.played + (self.turn is not None) if self.match else 0

    @property
    def host(self) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.host), None)

    @property
    def has_open_seat(self) -> bool:
        return any(seat.kind == "open" for seat in self.seats)

    @property
    def commitment(self) -> str | None:
        """To the next deal. A slow table deals as a round ends, so it commits during the round before."""
        if self.is_closed:
            return None
        return digest(self.secret) if self.turn is None or self.settings.slow else None

    @property
    def is_closed(self) -> bool:
        """Whether the match is over at a table that has no rematch."""
        return bool(self.settings.club or self.settings.duplicate) and self.phase == "match_over"

    @property
    def awaited(self) -> tuple[int, ...]:
        """The players for whom the table waits."""
        return tuple(
            number for number, seat in enumerate(self.seats) if seat.is_player and self.awaits(number)
        )

    @property
    def deadline(self) -> float | None:
        """At a club's table, when the others may claim the match from whoever keeps them waiting."""
        if self.settings.club is None or self.match is None or not self.awaited:
            return None
        return self.waiting_since + self.settings.club.days * DAY_SECONDS

    @property
    def bot_on_turn(self) -> str | None:
        """The level of the built-in bot that must move now, if one must."""
        return None if self.turn is None else self.seats[self.turn].bot_level

    def awaits(self, number: int) -> bool:
        """Whether the table waits for this seat: to move, to be ready, or to answer about a rematch."""
        seat = self.seats[number]
        if self.turn is not None:
            return self.turn == number and seat.bot_level is None
        if self.is_closed and self.settings.club:
            return False
        if self.phase == "match_over" and seat.is_player and not self.settings.duplicate:
            return not (seat.ready or seat.left)
        return not seat.ready and seat.bot_level is None

    @property
    def out_of_rematch(self) -> tuple[int, ...]:
        if self.phase != "match_over":
            return ()
        return tuple(number for number, seat in enumerate(self.seats) if seat.left and not seat.ready)

    @property
    def has_enough_players(self) -> bool:
        """For the next deal."""
        return len(self.seats) - len(self.out_of_rematch) >= MIN_PLAYERS

    def ranks(self, scores: Sequence[int]) -> tuple[int, ...]:
        """By seat, from 1 and shared among equals. Whoever forfeited comes last, whatever the score."""
        out = self.forfeit.seats if self.forfeit else ()
        merits = [(False, 0) if seat in out else (True, score) for seat, score in enumerate(scores)]
        return tuple(1 + sum(other > merit for other in merits) for merit in merits)

    def caller(self, token: str | None) -> Caller | None:
        """Who holds a token, or `None` if it is not good at this table."""
        if token is None:
            return SPECTATOR
        token_hash = hashed(token)
        for number, seat in enumerate(self.seats):
            if seat.token_hash == token_hash:
                return Caller(number, seat.device)
            if seat.heir and seat.heir.token_hash == token_hash:
                return Caller(None, seat.heir.device, number)
        return None

    def can_undo(self, seat: int) -> bool:
        """Only if nobody else has seen the move: the players share one device, and no bot is answering."""
        if not self.earlier or self.earlier[-1].turn != seat or self.bot_on_turn or self.settings.duplicate:
            return False
        return len({each.device for each in self.seats if each.is_player}) == 1

    def can_hint(self, seat: int) -> bool:
        if self.settings.duplicate:
            return False
        return self.turn == seat and "person" not in [
            each.kind for n, each in enumerate(self.seats) if n != seat
        ]
