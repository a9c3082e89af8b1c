"""What the arena plays: each deal once from every seat, so that the cards favour neither bot."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from space_dominoes import Match, Record, Round, Rules, SpaceDominoesError
from space_dominoes.arena.contestants import Contestant, record_names
from space_dominoes.arena.faults import ContestantError
from space_dominoes.bots import Bot
from space_dominoes.rules.board import checked_players
from space_dominoes.rules.errors import quoted
from space_dominoes.rules.match import DEFAULT_TARGET
from space_dominoes.rules.options import STANDARD, options_of
from space_dominoes.rules.shuffle import digest, seed_key

BATCH = 10
"""The deals in one piece of work. Bots start afresh with each, so results cannot depend on who plays it."""


def batches_of(deals: int) -> list[range]:
    return [range(first, min(first + BATCH, deals)) for first in range(0, deals, BATCH)]


class Outcome(NamedTuple):
    """How A did, as a mean over its seats. Winners who tie share the win."""

    points: float
    wins: float
    luck: float = 0.0
    seats: tuple["Outcome", ...] = ()
    """How it did from each."""


class Game(NamedTuple):
    """A round or a match, by A's points and seat."""

    points: int
    deal: int
    seat: int
    record: str


@dataclass(frozen=True)
class Contest:
    """All that decides the results: `a` in one seat against `b` in the rest."""

    a: str | Bot
    b: str | Bot
    players: int = 2
    seed: int = 0
    rules: Rules = STANDARD
    match: bool = False
    """A "deal" is then the series of decks for a match to 50."""
    luck: bool = False
    names: tuple[str, ...] = ()
    """What records call the two, if not their own names."""

    def __post_init__(self) -> None:
        checked_players(self.players)
        seed_key(self.seed)
        if not isinstance(self.rules, Rules):
            raise SpaceDominoesError("not_rules", text=quoted(self.rules))
        for bot in (self.a, self.b):
            if isinstance(bot, type) or not (isinstance(bot, str) or hasattr(bot, "choose")):
                raise SpaceDominoesError("not_a_contestant", text=quoted(bot))
        if self.match and self.luck:
            raise SpaceDominoesError("luck_needs_rounds")

    def settings(self) -> dict[str, Any]:
        """As a saved run gives them."""
        chosen = {name: getattr(self, name) for name in ("players", "seed", "match", "luck")}
        return {"a": _spec(self.a), "b": _spec(self.b), **chosen, **options_of(self.rules)}

    def play(self, deals: range, timeout: float, run: str, games: list[Game] | None = None) -> list[Outcome]:
        """One batch of deals, whose games are added to `games`.

        `run` names the run, whose batches may share a contestant's process.
        """
        seed = self._seed("bots", deals.start) % 2**32
        with _seated(self.a, timeout, seed, run) as a, _seated(self.b, timeout, seed, run) as b:
            return [self._from_every_seat(deal, a, b, games) for deal in deals]

    def _from_every_seat(self, deal: int, a: Bot, b: Bot, games: list[Game] | None) -> Outcome:
        outcomes, seats = [], range(self.players)
        for seat in seats:
            rounds, match = self._game(deal, [a if other == seat else b for other in seats], seat)
            outcomes.append(self._outcome(rounds[-1], match, seat))
            if games is not None:
                games.append(Game(int(outcomes[-1].points), deal, seat, self._record(rounds, match, seat)))
        points, wins, luck, _ = zip(*outcomes, strict=True)
        return Outcome(fmean(points), fmean(wins), fmean(luck), tuple(outcomes))

    def _game(self, deal: int, table: Sequence[Bot], seat: int) -> tuple[list[Round], Match | None]:
        match = (
            Match.start(self.players, target=DEFAULT_TARGET, rules=self.rules, dealer=0)
            if self.match
            else None
        )
        rounds: list[Round] = []
        while not rounds or (match and not match.over):
            if match:
                round = match.deal(self._seed("deal", deal, match.played))
            else:
                round = Round.deal(self.players, self._seed("deal", deal), rules=self.rules)
            try:
                while not round.over:
                    round = _next(round, table, match)
            except ContestantError as fault:
                fault.record = self._record([*rounds, round], match, seat)
                raise
            rounds.append(round)
            match = match and match.add(round)
        return rounds, match

    def _outcome(self, last: Round, match: Match | None, seat: int) -> Outcome:
        if match:
            lead = match.scores[seat] - max(
                score for other, score in enumerate(match.scores) if other != seat
            )
            return Outcome(lead, (seat in match.winners) / len(match.winners))
        result = last.result
        assert result
        luck = _luck(last)[seat] if self.luck else 0.0
        return Outcome(result.points[seat], (seat in result.winners) / len(result.winners), luck)

    def _record(self, rounds: list[Round], match: Match | None, seat: int) -> str:
        a, b = self.names or record_names([_spec(self.a), _spec(self.b)])
        return str(Record.of(rounds, [a if other == seat else b for other in range(self.players)], match))

    def _seed(self, *purpose: object) -> int:
        return int(digest(":".join(map(str, ("arena", self.seed, *purpose)))), 16)


def _spec(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else type(bot).__name__


def _seated(bot: str | Bot, timeout: float, seed: int, run: str) -> AbstractContextManager[Bot]:
    return Contestant(bot, timeout).seated(seed, run) if isinstance(bot, str) else nullcontext(bot)


def play_round(round: Round, table: Sequence[Bot], match: Match | None = None) -> Round:
    """`round` played to its end by a bot for each seat."""
    while not round.over:
        round = _next(round, table, match)
    return round


def _next(round: Round, table: Sequence[Bot], match: Match | None) -> Round:
    return round.play(table[round.turn].choose(round.view(round.turn, match)))


def _luck(finished: Round) -> Sequence[float]:
    from space_dominoes.coach.luck import luck_of  # compiled code, which most contests never need

    return luck_of(finished)
