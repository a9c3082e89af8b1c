"""A contest from its first deal to its last."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from pathlib import Path

from space_dominoes.arena._journal import Journal
from space_dominoes.arena._saving import GameFolder
from space_dominoes.arena.contest import Contest, Game, Outcome, batches_of
from space_dominoes.arena.scorecard import Scorecard
from space_dominoes.arena.workers import Workers
from space_dominoes.rules.errors import whole_number

MAX_DEALS = 5_000_000
ALL_CORES = Workers()


def run(
    contest: Contest,
    deals: int,
    *,
    gain: float | None = None,
    workers: Workers = ALL_CORES,
    resume: Path | None = None,
    save: Path | None = None,
    watch: Callable[[Scorecard], object] = lambda _: None,
) -> Scorecard:
    """Play `deals` deals, or with a `gain` until the sequential test decides. `watch` sees each batch."""
    deals = whole_number("deals", deals, 2, MAX_DEALS)
    scorecard = Scorecard(contest, gain)
    journal = Journal(resume, contest) if resume else None
    kept = journal.batches if journal else []
    folder = GameFolder(save, resuming=bool(journal and journal.resumed)) if save else None
    tasks = [partial(play_batch, contest, batch, bool(folder)) for batch in batches_of(deals)[len(kept) :]]
    with ExitStack() as ending:
        if folder:
            ending.callback(folder.rank)
        played = ending.enter_context(closing(workers.do(tasks, len(tasks))))
        for number, (batch, games) in enumerate(chain(((batch, []) for batch in kept), played)):
            if folder:
                folder.add(games)
            if journal and number >= len(kept):
                journal.append(batch)
            for outcome in batch[: deals - scorecard.deals]:
                scorecard.add(outcome)
            watch(scorecard)
            if scorecard.deals == deals or scorecard.verdict != "undecided":
                break
    return scorecard


def play_batch(
    contest: Contest, deals: range, saving: bool, timeout: float, run: str
) -> tuple[list[Outcome], list[Game]]:
    games: list[Game] = []
    return contest.play(deals, timeout, run, games if saving else None), games
