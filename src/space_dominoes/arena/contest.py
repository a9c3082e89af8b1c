"""What the arena plays: each deal once from every seat, so that the cards favour neither bot."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any, NamedTuple

from space_dominoes import Match, Record, Round, Rules, SpaceDominoesError
from space_dominoes.arena.contestants import Contestant
from space_dominoes.arena.faults import ContestantError
from space_dominoes.bots import Bot
from space_dominoes.rules.board import checked_players
from space_dominoes.rules.match import DEFAULT_TARGET
from space_dominoes.rules.options import STANDARD
from space_dominoes.rules.shuffle import digest, seed_key

BATCH = 10
"""The deals in one piece of work. Bots start afresh with each, so results cannot depend on who plays it."""

_LONGEST_NAME = 60


def batches_of(deals: int) -> list[range]:
    return [range(first, min(first + BATCH, deals)) for first in range(0, deals, BATCH)]


class Outcome(NamedTuple):
    """How A did, as a mean over its seats. Winners who tie share the win."""

    points: float
    wins: float
    luck: float = 0.0


class Game(NamedTuple):
    """A round or a match, by A's points and seat."""

    points: int
    deal: int
    seat: int
    record: str


@dataclass(frozen=True)
class Contest:
    """All that decides the results: `a` in one seat against `b` in the rest."""

    a: str
    b: str
    players: int = 2
    seed: int = 0
    rules: Rules = STANDARD
    match: bool = False
    """A "deal" is then the series of decks for a match to 50."""
    luck: bool = False

    def __post_init__(self) -> None:
        checked_players(self.players)
        seed_key(self.seed)
        if self.match and self.luck:
            raise SpaceDominoesError("luck_needs_rounds")

    def settings(self) -> dict[str, Any]:
        """The fields as flat JSON, as reports and saved runs give them."""
        fields = asdict(self)
        rules = fields.pop("rules")
        return {**fields, **rules}

    def play(self, deals: range, timeout: float, run: str, games: list[Game] | None = None) -> list[Outcome]:
        """One batch of deals, whose games are added to `games`.

        `run` names the run, whose batches may share a contestant's process.
        """
        seed = self._seed("bots", deals.start) % 2**32
        with (
            Contestant(self.a, timeout).seated(seed, run) as a,
            Contestant(self.b, timeout).seated(seed, run) as b,
        ):
            return [self._from_every_seat(deal, a, b, games) for deal in deals]

    def _from_every_seat(self, deal: int, a: Bot, b: Bot, games: list[Game] | None) -> Outcome:
        outcomes, seats = [], range(self.players)
        for seat in seats:
            rounds, match = self._game(deal, [a if other == seat else b for other in seats], seat)
            outcomes.append(self._outcome(rounds[-1], match, seat))
            if games is not None:
                games.append(Game(int(outcomes[-1].points), deal, seat, self._record(rounds, match, seat)))
        return Outcome(*map(fmean, zip(*outcomes, strict=True)))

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
        a, b = (Contestant(spec).short_name[:_LONGEST_NAME] for spec in (self.a, self.b))
        if a == b:
            a, b = f"{a} (A)", f"{b} (B)"
        return str(Record.of(rounds, [a if other == seat else b for other in range(self.players)], match))

    def _seed(self, *purpose: object) -> int:
        return int(digest(":".join(map(str, ("arena", self.seed, *purpose)))), 16)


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
