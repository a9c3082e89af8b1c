"""Seeded evenings of equal bots, paired and scored by the tournament's own commands and events."""

from functools import cache
from random import Random

from space_dominoes import Round, bots
from space_dominoes.tables.commands import TOURNAMENT_STAND_IN_LEVEL
from space_dominoes.tables.secrets import hashed
from space_dominoes.tables.table import DealResult
from space_dominoes.tournaments import commands, events
from space_dominoes.tournaments.entries import advance
from space_dominoes.tournaments.pairing import pair

STAGES, DEALS = 3, 2
TIMES_OUT, TIMES_OUT_LATE = "times out when holding the most cards", "times out when about to lose"
LEAVES, NEVER_PLAYS = "leaves when ahead", "never plays"
TRICKS = (TIMES_OUT, TIMES_OUT_LATE, LEAVES, NEVER_PLAYS)


def _gives_up(trick, view):
    own, others = len(view.hand), [size for seat, size in enumerate(view.hand_sizes) if seat != view.seat]
    if trick == TIMES_OUT:
        return own > max(others) + 1
    if trick == TIMES_OUT_LATE:
        return min(others) <= 2 and own > min(others)
    return trick == NEVER_PLAYS


@cache
def _play_deal(seed, table, players, level, trick, tricky_seat):
    round, moved, stood_in = Round.deal(players, seed, dealer=seed % players), False, False
    own, stand_in = bots.load(level, seed + table), bots.load(TOURNAMENT_STAND_IN_LEVEL, seed)
    while round.result is None:
        view, tricky = round.view(round.turn), round.turn == tricky_seat
        stood_in |= tricky and _gives_up(trick, view)
        moved |= tricky and not stood_in
        round = round.play((stand_in if tricky and stood_in else own).choose(view))
    by_bot = tuple(stood_in and seat == tricky_seat for seat in range(players))
    return DealResult(round.result.points, by_bot, (tricky_seat,) if stood_in and not moved else ())


def play_evening(number, entrants, level, trick=None):
    """The final scores, in order of joining. The first to join tries the trick."""
    rng, state = Random(number), None

    def store(*happened):
        nonlocal state
        state, _ = advance("", state, happened, 0)

    def secret():
        return f"{rng.getrandbits(256):064x}"

    store(events.Opened(events.Plan(title="", stages=STAGES, deals=DEALS), hashed("organiser"), secret()))
    store(*(events.Entered(f"{each}", "", "") for each in range(entrants)))
    for _ in range(STAGES):
        if trick == LEAVES and state.stages and state.ranking[0] == 0:
            store(events.Withdrew(0, removed=False))
        tables = pair(*commands.to_pair(state, "organiser"))
        store(events.Paired(tables, ("",) * len(tables), secret()))
        for _ in range(DEALS):
            seed, results = rng.getrandbits(48), []
            for nth, table in enumerate(tables):
                tried = (
                    (trick, table.index(0)) if trick not in (None, LEAVES) and 0 in table else (None, None)
                )
                results.append(_play_deal(seed, nth, len(table), level, *tried))
            store(events.Released(tuple(results)))
    return [total.score for total in state.totals]


def win_shares(scores):
    return [(score == max(scores)) / scores.count(max(scores)) for score in scores]
