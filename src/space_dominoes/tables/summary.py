"""A club's game in a few fields. It is stored with each change, so a member's Home loads no table."""

from typing import Any, Literal

from msgspec import Struct

from space_dominoes.rules.options import STANDARD
from space_dominoes.tables.events import ClubGame
from space_dominoes.tables.table import DAY_SECONDS, Phase, Table

_BOT_SECONDS = 60.0
"""A bot's turn that is still open after this long was left by a server that stopped."""

Ending = Literal["played", "resigned", "claimed", "declined"]


class Summary(Struct, frozen=True, kw_only=True):
    """Its tuples are by seat, except `awaited`. The fields are stored: add some with defaults."""

    id: str
    game: ClubGame
    terms: dict[str, Any]
    members: tuple[int | None, ...]
    levels: tuple[str | None, ...]
    token_hashes: tuple[str | None, ...]
    phase: Phase
    round: int
    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    awaited: tuple[int, ...]
    """The members for whom it waits."""
    deadline: float | None
    bot_on_turn: bool
    rated: bool
    """It has the sheet's rules, and no bot has moved. So there were no hints either."""
    ending: Ending | None
    at: float

    @property
    def open_seats(self) -> int:
        return sum(
            member is None and level is None for member, level in zip(self.members, self.levels, strict=True)
        )

    @property
    def remind_at(self) -> float | None:
        """When somebody must look at the game unasked: a day before its deadline, or half-way to it."""
        if self.deadline is None:
            return self.at + _BOT_SECONDS if self.bot_on_turn else None
        when = self.deadline - min(1, self.game.days / 2) * DAY_SECONDS
        return when if when > self.at else None


def summary_of(table_id: str, table: Table, at: float) -> Summary | None:
    if table.settings.club is None:
        return None
    scores = table.match.scores if table.match else (0,) * len(table.seats)
    house_rules = table.settings.rules != STANDARD or (len(table.seats) > 2 and table.settings.target)
    ending: Ending = table.forfeit.how if table.forfeit else "played"
    return Summary(
        id=table_id,
        game=table.settings.club,
        terms=table.settings.by_name,
        members=tuple(seat.member for seat in table.seats),
        levels=tuple(seat.level for seat in table.seats),
        token_hashes=tuple(seat.token_hash for seat in table.seats),
        phase=table.phase,
        round=table.round_number,
        scores=scores,
        ranks=table.ranks(scores),
        awaited=tuple(filter(None, (table.seats[seat].member for seat in table.awaited))),
        deadline=table.deadline,
        bot_on_turn=table.bot_on_turn is not None,
        rated=not house_rules and not any(seat.level or seat.bot_helped for seat in table.seats),
        ending=ending if table.is_closed else None,
        at=at,
    )
