"""What the arena plays: each deal once from every seat, so that the cards favour neither bot."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any, NamedTuple

from space_dominoes import Match, Round, Rules, SpaceDominoesError
from space_dominoes.arena.contestants import Contestant
from space_dominoes.bots import Bot
from space_dominoes.rules.board import STANDARD, checked_players
from space_dominoes.rules.shuffle import digest, seed_key

BATCH = 10
"""The deals in one piece of work. Bots start afresh with each, so results cannot depend on who plays it."""


class Outcome(NamedTuple):
    """How A did, as a mean over its seats. Winners who tie share the win."""

    points: float
    wins: float
    luck: float = 0.0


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
        if self.match and self.players != 2:
            raise SpaceDominoesError("target_needs_two")
        if self.match and self.luck:
            raise SpaceDominoesError("luck_needs_rounds")

    def settings(self) -> dict[str, Any]:
        """The fields as flat JSON, as reports and saved runs give them."""
        fields = asdict(self)
        rules = fields.pop("rules")
        return {**fields, **rules}

    def play(self, deals: range, timeout: float, run: str) -> list[Outcome]:
        """One batch of deals. `run` names the run, whose batches may share a contestant's process."""
        seed = self._seed("bots", deals.start) % 2**32
        with (
            Contestant(self.a, timeout).seated(seed, run) as a,
            Contestant(self.b, timeout).seated(seed, run) as b,
        ):
            return [self._from_every_seat(deal, a, b) for deal in deals]

    def _from_every_seat(self, deal: int, a: Bot, b: Bot) -> Outcome:
        play = self._match if self.match else self._round
        seats = range(self.players)
        outcomes = [play(deal, [a if other == seat else b for other in seats], seat) for seat in seats]
        return Outcome(*map(fmean, zip(*outcomes, strict=True)))

    def _round(self, deal: int, table: Sequence[Bot], seat: int) -> Outcome:
        dealt = Round.deal(self.players, self._seed("deal", deal), rules=self.rules)
        finished = play_round(dealt, table)
        result = finished.result
        assert result
        luck = _luck(finished)[seat] if self.luck else 0.0
        return Outcome(result.points[seat], (seat in result.winners) / len(result.winners), luck)

    def _match(self, deal: int, table: Sequence[Bot], seat: int) -> Outcome:
        match = Match.start(self.players, rules=self.rules, dealer=0)
        while not match.over:
            match = match.add(play_round(match.deal(self._seed("deal", deal, match.played)), table, match))
        lead = match.scores[seat] - match.scores[1 - seat]
        return Outcome(lead, (seat in match.winners) / len(match.winners))

    def _seed(self, *purpose: object) -> int:
        return int(digest(":".join(map(str, ("arena", self.seed, *purpose)))), 16)


def play_round(round: Round, table: Sequence[Bot], match: Match | None = None) -> Round:
    """`round` played to its end by a bot for each seat."""
    while not round.over:
        round = round.play(table[round.turn].choose(round.view(round.turn, match)))
    return round


def _luck(finished: Round) -> Sequence[float]:
    from space_dominoes.coach.luck import luck_of  # compiled code, which most contests never need

    return luck_of(finished)
