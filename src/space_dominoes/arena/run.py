"""A contest from its first deal to its last."""

from collections.abc import Callable
from contextlib import closing
from itertools import chain
from pathlib import Path

from space_dominoes.arena._journal import Journal
from space_dominoes.arena.contest import BATCH, Contest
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
    watch: Callable[[Scorecard], object] = lambda _: None,
) -> Scorecard:
    """Play `deals` deals, or with a `gain` until the sequential test decides. `watch` sees each batch."""
    deals = whole_number("deals", deals, 2, MAX_DEALS)
    scorecard = Scorecard(contest, gain)
    journal = Journal(resume, contest) if resume else None
    kept = journal.batches if journal else []
    batches = [range(first, min(first + BATCH, deals)) for first in range(len(kept) * BATCH, deals, BATCH)]
    with closing(workers.play(contest, batches)) as played:
        for number, batch in enumerate(chain(kept, played)):
            if journal and number >= len(kept):
                journal.append(batch)
            for outcome in batch[: deals - scorecard.deals]:
                scorecard.add(outcome)
            watch(scorecard)
            if scorecard.deals == deals or scorecard.verdict != "undecided":
                break
    return scorecard
