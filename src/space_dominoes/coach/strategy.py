"""Every figure of the strategy guide, with its 95% interval. `docs/programmers/coach.md` defines them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from space_dominoes import DECK
from space_dominoes.coach import _trials as trials
from space_dominoes.coach._advice import TIPS
from space_dominoes.engine.conversion import mask_of
from space_dominoes.engine.random import Stream, new_stream
from space_dominoes.rules.shuffle import digest
from space_dominoes.search.judge import Judge, new_judge
from space_dominoes.search.weights import shipped_net

Json = dict[str, Any]

TABLES = (2, 3, 4, 5)
_Z = 1.96
_HALF_STOCK, _SMALL_HAND = 12, 6
_PLAIN_DEALS_FACTOR = 10  # times as many deals where no net plays


def figure(samples: ArrayLike) -> Json:
    """The mean of independent samples."""
    values = np.asarray(samples, float)
    mean, margin = values.mean(), _Z * values.std(ddof=1) / np.sqrt(len(values))
    return {
        name: round(float(mean + side * margin), 3) for name, side in (("mean", 0), ("low", -1), ("high", 1))
    }


def luck_share(results: NDArray[np.int64]) -> Json:
    """How much of the results' mean square is their spread, and not the stronger player's edge.

    Each sample is the share plus one result's influence on it, which gives the delta method's interval.
    """
    mean, square = results.mean(), np.mean(results**2)
    influence = mean**2 / square**2 * (results**2 - square) - 2 * mean / square * (results - mean)
    return figure(1 - mean**2 / square + influence)


class Study(NamedTuple):
    """The experiments at one size of table. Each has its own deals, which follow from the seed."""

    seed: int
    deals: int
    players: int

    def _kit(self, experiment: str) -> tuple[Judge, Stream]:
        stream = new_stream(int(digest(f"{self.seed} {self.players} {experiment}"), 16))
        return new_judge(shipped_net("expert", self.players)), stream

    def duel(self, style: int, others: int, deals: int) -> NDArray[np.int64]:
        return trials.duel(*self._kit(f"duel {style} {others}"), self.players, deals, style, others)

    def worth(self, lacking: int, others: int, deals: int) -> Json:
        """What a way of playing is worth: what a player who lacks it loses to those who have it."""
        return figure(-self.duel(lacking, others, deals).mean(axis=1))

    def styles(self) -> Json:
        many = self.deals * _PLAIN_DEALS_FACTOR
        return {
            "drawing": self.worth(trials.NEVER_DRAWS, trials.STRONG, self.deals),
            "stopping": self.worth(trials.NEVER_STOPS, trials.STRONG, self.deals),
            "advice": figure(self.duel(trials.ADVISED, trials.TIPS_BOT, many).mean(axis=1)),
        } | {tip: self.worth(trials.WITHOUT_TIP + n, trials.TIPS_BOT, many) for n, tip in enumerate(TIPS)}

    def cases(self) -> Json:
        forks = trials.forks(*self._kit("forks"), self.players, 3 * self.deals)
        draws, stops = forks[~forks["linked"]], forks[forks["linked"]]
        early, small = draws["stock"] > _HALF_STOCK, draws["hand"] <= _SMALL_HAND
        drawing = {"small_hand": draws[small], "big_hand": draws[~small]}
        if self.players == 2:  # with more, the stock starts near that size
            drawing |= {"early": draws[early], "late": draws[~early]}
        stopping = {"double": stops[stops["double"]], "single": stops[~stops["double"]]}
        return {"drawing_cases": self._rows(drawing), "stopping_cases": self._rows(stopping)}

    def _rows(self, cases: dict[str, NDArray[np.void]]) -> list[Json]:
        return [
            {
                "players": self.players,
                "case": case,
                "share": figure(forks["chosen"]),
                "gain": figure(forks["gain"]),
            }
            for case, forks in cases.items()
        ]

    def openings(self) -> Json:
        hands, points = trials.self_play(*self._kit("self-play"), self.players, 6 * self.deals)
        cards: list[Json] = [
            {"card": card, "worth": figure(points[hands & mask_of([card]) != 0])} for card in DECK
        ]
        cards.sort(key=lambda card: -card["worth"]["mean"])
        return {"going_first": figure(points[:, 0]), "cards": cards}

    def luck(self) -> Json:
        both_seats = self.duel(trials.STRONG, trials.TIPS_BOT, self.deals)
        rounds = np.concatenate([both_seats[::2, 0], both_seats[1::2, 1]])  # one round from each deal
        matches = trials.match_margins(*self._kit("matches"), self.deals // 2)
        return {
            "round_share": luck_share(rounds),
            "match_share": luck_share(matches),
            "round_upsets": figure(rounds < 0),
            "match_upsets": figure(matches < 0),
        }


def measure(seed: int, deals: int, progress: Callable[[int, int], object]) -> Json:
    """The guide's data. It is the same however many cores share the work."""
    studies = [Study(seed, deals, players) for players in TABLES]
    jobs = [(study, part) for study in studies for part in (Study.openings, Study.cases, Study.styles)]
    jobs.append((studies[0], Study.luck))
    found: dict[int, Json] = {players: {} for players in TABLES}
    with ThreadPoolExecutor(cpu_count()) as pool:
        results = pool.map(lambda job: job[1](job[0]), jobs)
        for done, ((study, _), result) in enumerate(zip(jobs, results, strict=True), 1):
            found[study.players] |= result
            progress(done, len(jobs))
    return {"command": f"space-dominoes strategy --seed {seed} --deals {deals}"} | _arranged(found)


def _arranged(found: dict[int, Json]) -> Json:
    def by_table(name: str) -> Json:
        return {str(players): found[players][name] for players in TABLES}

    def choice(name: str) -> Json:
        return {
            "worth": by_table(name),
            "cases": [row for each in found.values() for row in each[f"{name}_cases"]],
        }

    return {
        "drawing": choice("drawing"),
        "stopping": choice("stopping"),
        "cards": by_table("cards"),
        "going_first": by_table("going_first"),
        "luck": {
            name: found[2][name] for name in ("round_share", "match_share", "round_upsets", "match_upsets")
        },
        "tips": [{"tip": tip, "worth": by_table(tip)} for tip in TIPS],
        "advice": by_table("advice"),
    }
