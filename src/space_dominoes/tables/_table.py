"""A table as its events have left it."""

from dataclasses import dataclass
from typing import Literal

from space_dominoes import Match, Round, Rules
from space_dominoes.records import Origin
from space_dominoes.rules.shuffle import digest
from space_dominoes.tables._events import Settings
from space_dominoes.tables._seat import Seat
from space_dominoes.tables._secrets import hashed

Phase = Literal["lobby", "playing", "round_over", "match_over"]

_NO_ORIGIN = Origin()


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that everyone at the table is told."""

    version: int
    code: str
    name: str | None
    by: str | None = None


@dataclass(frozen=True, slots=True)
class Standing:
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


@dataclass(frozen=True, slots=True)
class Table(Standing):
    round: Round | None = None
    origin: Origin = _NO_ORIGIN
    earlier: tuple[Round, ...] = ()
    """The round before each of the last mover's latest moves, as far back as they showed no hidden card."""
    waiting_since: float = 0.0
    deal_at: float | None = None
    """When to deal even if not everybody is ready."""

    @property
    def phase(self) -> Phase:
        if self.round is None or self.match is None:
            return "lobby"
        if not self.round.over:
            return "playing"
        return "match_over" if self.match.over else "round_over"

    @property
    def turn(self) -> int | None:
        return self.round.turn if self.round and not self.round.over else None

    @property
    def round_number(self) -> int:
        return self.match.played + (self.phase == "playing") if self.match else 0

    @property
    def host(self) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.host), None)

    @property
    def has_open_seat(self) -> bool:
        return any(seat.kind == "open" for seat in self.seats)

    @property
    def commitment(self) -> str | None:
        return None if self.phase == "playing" else digest(self.secret)

    @property
    def bot_on_turn(self) -> str | None:
        """The level of the built-in bot that must move now, if one must."""
        turn = self.turn
        return None if turn is None else self.seats[turn].bot_level

    def seat_of(self, token: str) -> int | None:
        token_hash = hashed(token)
        return next((number for number, seat in enumerate(self.seats) if seat.token_hash == token_hash), None)

    def new_match(self, dealer: int) -> Match:
        """A match by the table's settings. A target waits unused while more than two are seated."""
        players, settings = len(self.seats), self.settings
        target = settings.target if players == 2 else None
        rules = Rules(settings.hand_limit)
        return Match.start(players, target=target, rounds=settings.rounds, rules=rules, dealer=dealer)

    def can_undo(self, seat: int) -> bool:
        """Only if nobody else has seen the move: the players share one device, and no bot is answering."""
        if not self.earlier or self.earlier[-1].turn != seat or self.bot_on_turn:
            return False
        return len({each.device for each in self.seats if each.is_player}) == 1

    def can_hint(self, seat: int) -> bool:
        others = (each for number, each in enumerate(self.seats) if number != seat)
        return self.turn == seat and all(each.kind != "person" for each in others)
