"""What a comparison and a league find. `to_json` gives what the commands print with `--json`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from space_dominoes import Rules
from space_dominoes.arena.faults import ContestantError
from space_dominoes.arena.statistics import Interval, Verdict
from space_dominoes.rules.options import options_of


@dataclass(frozen=True)
class SeatResult:
    """How A did from one seat. Seat 0 deals, so seat 1 moves first."""

    seat: int
    deals: int
    """Fewer than the comparison's, if it was resumed from a file that has no seats' results."""
    points: Interval
    win_rate: Interval


@dataclass(frozen=True)
class SequentialTest:
    verdict: Verdict
    gain: float
    llr: float
    bound: float


@dataclass(frozen=True)
class Comparison:
    """How A did against B in every other seat."""

    a: str
    b: str
    players: int
    seed: int
    rules: Rules
    match: bool
    deals: int
    points: Interval
    win_rate: Interval
    seats: tuple[SeatResult, ...]
    corrected: Interval | None = None
    """The points with luck taken out, if that was asked for."""
    deals_needed: float | None = None
    """The share of the deals with which `corrected` is as precise as `points`."""
    sprt: SequentialTest | None = None

    def to_json(self) -> dict[str, Any]:
        report = {
            **{name: getattr(self, name) for name in ("a", "b", "players", "seed", "match")},
            "luck": self.corrected is not None,
            **options_of(self.rules),
            "deals": self.deals,
            "matches" if self.match else "rounds": self.deals * self.players,
            **_intervals(self),
            "seats": [{"seat": each.seat, "deals": each.deals, **_intervals(each)} for each in self.seats],
        }
        if self.corrected:
            report["corrected"] = self.corrected._asdict() | {"deals_needed": self.deals_needed}
        if self.sprt:
            report["sprt"] = dict(vars(self.sprt))
        return report


def _intervals(result: Comparison | SeatResult) -> dict[str, Any]:
    return {"points": result.points._asdict(), "win_rate": result.win_rate._asdict()}


@dataclass(frozen=True)
class Standing:
    """A bot's points a round in a league: against all the others, and against each."""

    name: str
    points: Interval
    against: Mapping[str, Interval]

    def to_json(self) -> dict[str, Any]:
        against = {name: points._asdict() for name, points in self.against.items()}
        return {"name": self.name, "points": self.points._asdict(), "against": against}


@dataclass(frozen=True)
class Ranking:
    standings: tuple[Standing, ...]
    """The best first. There are none if too few bots work."""
    broken: Mapping[str, ContestantError]
    """The bots that failed, and were left out with all their games."""
