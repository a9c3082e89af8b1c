"""The score from round to round."""

from __future__ import annotations

from dataclasses import dataclass, replace

from space_dominoes.rules.board import checked_players, checked_seat
from space_dominoes.rules.errors import SpaceDominoesError, whole_number
from space_dominoes.rules.options import STANDARD, Rules
from space_dominoes.rules.round import Round
from space_dominoes.rules.shuffle import first_dealer, seed_key

DEFAULT_TARGET = 50
MAX_TARGET = MAX_ROUNDS = 1000


@dataclass(frozen=True, slots=True)
class Match:
    """Begin one with `start`. It keeps the score, not the rounds: a `Record` does that."""

    scores: tuple[int, ...]
    dealer: int
    """Who deals the next round."""
    rules: Rules = STANDARD
    target: int | None = None
    rounds: int | None = None
    """The agreed number of rounds, if there is one."""
    played: int = 0
    stopped: bool = False

    @staticmethod
    def start(
        players: int = 2,
        *,
        target: int | None = None,
        rounds: int | None = None,
        rules: Rules = STANDARD,
        dealer: int | None = None,
        seed: int | None = None,
    ) -> Match:
        """Two players play to `target`: 50, unless they agree on `rounds`. More keep a tally, and have a
        `target` only as a house rule.

        The first dealer is chosen at random, or by `seed`, unless `dealer` says who it is.
        """
        players = checked_players(players)
        if target is None and rounds is None and players == 2:
            target = DEFAULT_TARGET
        if dealer is None:
            dealer = first_dealer(seed_key(seed), players)
        return Match(
            scores=(0,) * players,
            dealer=checked_seat("dealer", dealer, players),
            rules=rules,
            target=None if target is None else whole_number("target", target, 1, MAX_TARGET),
            rounds=None if rounds is None else whole_number("rounds", rounds, 1, MAX_ROUNDS),
        )

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def over(self) -> bool:
        reached = self.target is not None and max(self.scores) >= self.target
        return reached or self.played == self.rounds or self.stopped

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest score, once the match is over."""
        if not self.over:
            return ()
        return tuple(seat for seat, score in enumerate(self.scores) if score == max(self.scores))

    def deal(self, seed: int | None = None) -> Round:
        """The next round."""
        if self.over:
            raise SpaceDominoesError("match_over")
        return Round.deal(self.players, seed, dealer=self.dealer, rules=self.rules)

    def add(self, round: Round) -> Match:
        """The match after a finished round. Its winner deals next; after a tie, the same dealer."""
        if self.over:
            raise SpaceDominoesError("match_over")
        if (result := round.result) is None:
            raise SpaceDominoesError("round_not_over")
        if (round.players, round.rules) != (self.players, self.rules):
            raise SpaceDominoesError("round_of_other_match")
        if round.dealer != self.dealer:
            raise SpaceDominoesError("wrong_dealer", seat=round.dealer, dealer=self.dealer)
        # Between two players, the loser's total stays as it was.
        gains = [max(points, 0) for points in result.points] if self.players == 2 else result.points
        return replace(
            self,
            scores=tuple(score + gain for score, gain in zip(self.scores, gains, strict=True)),
            dealer=result.winners[0] if len(result.winners) == 1 else self.dealer,
            played=self.played + 1,
        )

    def stop(self) -> Match:
        """The match, ended now by agreement."""
        return self if self.over else replace(self, stopped=True)
