"""A round robin: every pair of bots plays the same deals, just as the arena would play them."""

import glob
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations
from pathlib import Path
from statistics import fmean

from space_dominoes import Rules, SpaceDominoesError, bots
from space_dominoes.arena._saving import GameFolder, pair_folders
from space_dominoes.arena.contest import Contest, Game, Outcome, batches_of
from space_dominoes.arena.contestants import record_names
from space_dominoes.arena.faults import ContestantError
from space_dominoes.arena.results import Ranking, Standing
from space_dominoes.arena.run import ALL_CORES, MAX_DEALS, play_batch
from space_dominoes.arena.statistics import Interval, Sample
from space_dominoes.arena.workers import Workers
from space_dominoes.rules.errors import whole_number
from space_dominoes.rules.options import STANDARD

Pair = tuple[str, str]
Played = tuple[list[Outcome], list[Game]]

_PATTERN = re.compile(r"(?P<files>.*\*\S*\.(?:py|js|rb|sh))(?P<class>:\w+)?")


class League:
    """A bot that fails is put out with all its games, so those that remain have met the same opponents."""

    def __init__(
        self, specs: Sequence[str], players: int = 2, seed: int = 0, rules: Rules = STANDARD
    ) -> None:
        entered = [each for spec in specs for each in _expanded(spec)]
        if twice := [name for name, count in Counter(entered).items() if count > 1]:
            raise SpaceDominoesError("league_twice", name=repr(twice[0]))
        self._entered = entered
        self.names = entered if len(entered) > 1 else list(dict.fromkeys([*entered, *bots.LEVELS]))
        self.broken: dict[str, ContestantError] = {}
        self._contest = Contest("", "", players, seed, rules)
        self._points: dict[Pair, list[float]] = defaultdict(list)  # the first's, in each deal

    @property
    def standing(self) -> list[str]:
        """The bots that have not failed; none, if they leave nothing to find out."""
        standing = [name for name in self.names if name not in self.broken]
        return standing if len(standing) > 1 and standing[0] in self._entered else []

    def play(
        self,
        deals: int,
        workers: Workers = ALL_CORES,
        watch: Callable[[int, int], object] = lambda *_: None,
        save: Path | None = None,
    ) -> None:
        """`watch` is told how many of how many batches are done. `save` gets a folder for each pair."""
        batches = batches_of(whole_number("deals", deals, 2, MAX_DEALS))
        # Between two players, B against A is the same games seen from the other side.
        pairs = [*(combinations if self._contest.players == 2 else permutations)(self.names, 2)]
        plan = [(pair, batch) for pair in pairs for batch in batches]
        short = dict(zip(self.names, record_names(self.names), strict=True))
        tasks = (
            partial(
                _play, place, replace(self._contest, a=a, b=b, names=(short[a], short[b])), batch, bool(save)
            )
            for place, ((a, b), batch) in enumerate(plan)
            if self._is_on((a, b))
        )
        folders = (
            dict(zip(pairs, pair_folders(save, [(short[a], short[b]) for a, b in pairs]), strict=True))
            if save
            else {}
        )
        with ExitStack() as ending:
            for folder in folders.values():
                ending.callback(folder.rank)
            for place, result in ending.enter_context(closing(workers.do(tasks, len(plan)))):
                # Workers run ahead. Ignoring what should not have begun keeps the result the same for any.
                if self._is_on(pair := plan[place][0]):
                    self._add(pair, result, folders.get(pair))
                watch(place + 1, len(plan))
                if not self.standing:
                    break

    def ranking(self) -> Ranking:
        """A bot's result in a deal is its mean over all its opponents."""
        standings = []
        for name in self.standing:
            against = {other: self._points[name, other] for other in self.standing if other != name}
            overall = [*map(fmean, zip(*against.values(), strict=True))]
            intervals = {other: _interval(points) for other, points in against.items()}
            standings.append(Standing(name, _interval(overall), intervals))
        standings.sort(key=lambda standing: -standing.points.mean)
        return Ranking(tuple(standings), dict(self.broken))

    def _is_on(self, pair: Pair) -> bool:
        return not any(name in self.broken for name in pair)

    def _add(self, pair: Pair, result: Played | ContestantError, folder: GameFolder | None) -> None:
        if isinstance(result, ContestantError):
            self.broken[result.spec] = result
            return
        outcomes, games = result
        self._points[pair] += [outcome.points for outcome in outcomes]
        if self._contest.players == 2:
            self._points[pair[1], pair[0]] += [0.0 - outcome.points for outcome in outcomes]
        if folder:
            folder.add(games)


def _expanded(spec: str) -> list[str]:
    """A shell leaves `class/*.py:Bot` as it is, since no file has such a name. Not every shell knows `*`."""
    found = _PATTERN.fullmatch(spec := spec.strip())
    if not found:
        return [spec.lower() if spec.lower() in bots.NAMES else spec]
    if not (files := sorted(glob.glob(os.path.expanduser(found["files"])))):  # noqa: PTH111, PTH207  (any pattern)
        raise SpaceDominoesError("league_no_files", pattern=repr(found["files"]))
    return [file + (found["class"] or "") for file in files]


def _play(
    place: int, contest: Contest, deals: range, saving: bool, timeout: float, run: str
) -> tuple[int, Played | ContestantError]:
    try:
        return place, play_batch(contest, deals, saving, timeout, run)
    except ContestantError as error:
        return place, error


def _interval(values: list[float]) -> Interval:
    sample = Sample()
    for value in values:
        sample.add(value)
    return sample.interval()
