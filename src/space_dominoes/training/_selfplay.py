"""Playing rounds to learn from."""

from typing import NamedTuple

import numpy as np

from space_dominoes.engine.beliefs import Position, advance, clear_clues
from space_dominoes.engine.compiler import compiled, plain_int
from space_dominoes.engine.endgame import (
    UNSOLVED,
    Solver,
    cards_left,
    endgame_of,
    is_open,
    solve,
)
from space_dominoes.engine.lanes import load, store
from space_dominoes.engine.random import Stream, random_below, random_fraction
from space_dominoes.engine.state import HANDS, MAX_HAND, OVER, PLAYERS, TURN, deal, points
from space_dominoes.search.judge import (
    Judge,
    best_turn,
    goes_out,
    list_choices,
    play_turn,
    rate_turns,
    run_turn,
    run_waiting,
    survey,
)
from space_dominoes.search.net import OUTPUTS, change_sides, write_outcome
from space_dominoes.search.open_hands import OpenJudge, rate_endgame
from space_dominoes.search.plain_play import random_link_action, tips_action
from space_dominoes.search.subhands import study_hands
from space_dominoes.training._samples import ROUND_ROOM, Samples, keep_sample, set_targets

SELF, RIVAL, TIPS, CASUAL = range(4)

_NOISE = 0.25  # points; keeps turns of about equal value in play
_WILD_TURNS = 0.01
_EXTRA_DRAWS = 0.02
_WAITING_SAMPLES = 0.12
_LOWER_LIMITS = 0.12
_CASUAL_SLIPS = 0.5
_SOLVER_NODES = 20_000
_SHORT_LESSON, _LONG_LESSON, _LONG_LESSONS = 2, 40, 0.1  # turns, turns, and a share of the rounds


class Regime(NamedTuple):
    """Which rounds to play."""

    fewest_players: int
    most_players: int
    house_rules: int  # their bits in the packed rules
    decay: float  # the λ of TD(λ)
    solved_cards: int  # an open round ends with the solver's value once this few cards are left
    is_tutored: bool  # whether the net for open hands says what those are worth between learned players
    rival_share: float  # of rounds in which one seat learns, against the frozen rival
    tips_share: float
    casual_share: float  # against players who mix `tips` and `random`


@compiled
def _explore(judge: Judge, stream: Stream, start: int, stop: int) -> int:
    luck = random_fraction(stream)
    if luck < _EXTRA_DRAWS:
        return start
    if luck < _EXTRA_DRAWS + _WILD_TURNS:
        return start + random_below(stream, stop - start)
    chosen, highest = start, -np.inf
    for turn in range(start, stop):
        value = judge.values[turn] + _NOISE * (random_fraction(stream) - random_fraction(stream)) * 2
        if value > highest:
            chosen, highest = turn, value
    return chosen


@compiled
def _learner_turn(judge: Judge, position: Position, stream: Stream, samples: Samples, index: int) -> int:
    """Play a turn or a draw, and keep it as a sample. Returns the next free index."""
    start, stop = list_choices(judge, position)
    chosen = start
    if not goes_out(judge, start):
        surveyed = survey(judge, position, position[TURN])
        best = start
        if stop - start > 1:
            best = rate_turns(judge, position, surveyed, start, stop)
            chosen = _explore(judge, stream, start, stop)
        length = run_turn(judge, position, surveyed, best)
        store(samples.best[index], 0, load(judge.units, 0, OUTPUTS))
        if chosen != best:
            length = run_turn(judge, position, surveyed, chosen)
        keep_sample(samples, index, judge, length, position[TURN], True)
        index += 1
    play_turn(judge, position, chosen)
    return index


@compiled
def _ask_tutor(tutor: OpenJudge, position: Position, seat: int) -> None:
    """Leave in `tutor.units` what an open position is worth to a seat."""
    rate_endgame(tutor, endgame_of(position))
    if seat != position[TURN]:
        change_sides(tutor.units)


@compiled
def _tutored_turns(
    judge: Judge, tutor: OpenJudge, position: Position, stream: Stream, samples: Samples, index: int
) -> int:
    """Play a few turns of an open position, each with the tutor's value as its target."""
    for _ in range(_LONG_LESSON if random_fraction(stream) < _LONG_LESSONS else _SHORT_LESSON):
        seat, sample = position[TURN], index
        index = _learner_turn(judge, position, stream, samples, index)
        if position[OVER]:
            return sample
        _ask_tutor(tutor, position, seat)
        store(samples.targets[sample], 0, load(tutor.units, 0, OUTPUTS))
    return index


@compiled
def plain_action(style: int, position: Position, stream: Stream) -> int:
    if style == CASUAL and random_fraction(stream) < _CASUAL_SLIPS:
        return random_link_action(position, stream)
    return tips_action(position)


@compiled
def pick_style(regime: Regime, stream: Stream) -> int:
    luck = random_fraction(stream)
    if luck < regime.rival_share:
        return RIVAL
    if luck < regime.rival_share + regime.tips_share:
        return TIPS
    return CASUAL if luck < regime.rival_share + regime.tips_share + regime.casual_share else SELF


@compiled
def deal_round(regime: Regime, position: Position, stream: Stream) -> None:
    players = regime.fewest_players + random_below(stream, regime.most_players - regime.fewest_players + 1)
    hand_limit = 8 + random_below(stream, 6) if random_fraction(stream) < _LOWER_LIMITS else MAX_HAND
    deal(position, stream, players, random_below(stream, players), regime.house_rules | hand_limit)
    clear_clues(position)


@compiled
def _play_round(
    regime: Regime,
    judge: Judge,
    rival: Judge,
    solver: Solver,
    tutor: OpenJudge,
    position: Position,
    stream: Stream,
    samples: Samples,
    first: int,
) -> int:
    """Seat 0 always learns, and in self-play every seat does. Returns the next free index."""
    deal_round(regime, position, stream)
    style, players = pick_style(regime, stream), position[PLAYERS]
    learners = players if style == SELF else 1
    # The net also has to know the last few cards, so some rounds go further before the solver ends them.
    solved_cards = min(regime.solved_cards, random_below(stream, 4 * regime.solved_cards + 1))
    index, solved = first, UNSOLVED
    while not position[OVER]:
        watcher = random_below(stream, learners)
        if watcher != position[TURN] and random_fraction(stream) < _WAITING_SAMPLES:
            keep_sample(samples, index, judge, run_waiting(judge, position, watcher), watcher, False)
            index += 1
        if is_open(position) and style <= RIVAL and regime.is_tutored:
            study_hands(tutor.subhands, position[HANDS], position[HANDS + 1])
            for seat in range(learners):
                _ask_tutor(tutor, position, seat)
                set_targets(samples, first, index, seat, tutor.units, regime.decay)
            return _tutored_turns(judge, tutor, position, stream, samples, index)
        if is_open(position) and style <= RIVAL and cards_left(position) <= solved_cards:
            solved = solve(solver, position, plain_int(_SOLVER_NODES))
            if solved != UNSOLVED:
                break
        if position[TURN] < learners:
            index = _learner_turn(judge, position, stream, samples, index)
        elif style == RIVAL:
            play_turn(rival, position, best_turn(rival, position))
        else:
            advance(position, plain_action(style, position, stream))
    for seat in range(learners):
        result = points(position, seat) if position[OVER] else solved if seat == position[TURN] else -solved
        write_outcome(float(result), judge.units)
        set_targets(samples, first, index, seat, judge.units, regime.decay)
    return index


@compiled
def gather(
    regime: Regime,
    judge: Judge,
    rival: Judge,
    solver: Solver,
    tutor: OpenJudge,
    position: Position,
    stream: Stream,
    samples: Samples,
) -> int:
    """Play until the samples are full, and return how many rounds that took."""
    index, rounds = plain_int(0), 0
    while index < len(samples.lengths) - ROUND_ROOM:
        index = _play_round(regime, judge, rival, solver, tutor, position, stream, samples, index)
        rounds += 1
    return rounds
