"""Playing two open hands to learn from."""

import numpy as np

from space_dominoes.engine.bits import lowest_bit, nth_bit, popcount
from space_dominoes.engine.compiler import compiled, inlined, plain_int
from space_dominoes.engine.endgame import Endgame, endgame_after
from space_dominoes.engine.lanes import load, store
from space_dominoes.engine.masks import NAMES, card_mask, count_cards, link_actions, turn_actions
from space_dominoes.engine.random import Stream, random_below, random_fraction
from space_dominoes.engine.state import MAX_HAND
from space_dominoes.search.features import count_loners
from space_dominoes.search.net import OUTPUTS, POINTS_SCALE, Floats, change_sides
from space_dominoes.search.open_hands import OpenJudge, rate_endgame
from space_dominoes.search.subhands import study_hands
from space_dominoes.training._samples import ROUND_ROOM, Samples

_GAMES_A_DEAL = 28  # to make up for the time that it takes to study two hands
_MOST_SWAPS = 24
_MOST_DROPPED = 2
_SHORT_HANDS = 0.08  # a plain player's hand is small when the stock runs out
_NOISE = 2.0  # points
_WILD_MOVES = 0.08
_ALL_CARDS = -1


@compiled
def _any_card(cards: int, stream: Stream) -> int:
    return card_mask(nth_bit(cards & NAMES, random_below(stream, count_cards(cards))))


@compiled
def _collect(pile: int, stream: Stream) -> int:
    """A full hand like those of strong players, who lay the cards that fit no run, and draw others."""
    hand = 0
    for _ in range(MAX_HAND - random_below(stream, 2)):
        hand |= _any_card(pile & ~hand, stream)
    for _ in range(random_below(stream, _MOST_SWAPS)):
        swapped = hand ^ _any_card(hand, stream) ^ _any_card(pile & ~hand, stream)
        if count_loners(swapped) < count_loners(hand):
            hand = swapped
    return hand


@compiled
def _part_of(hand: int, stream: Stream) -> int:
    most = count_cards(hand) - 1 if random_fraction(stream) < _SHORT_HANDS else _MOST_DROPPED
    for _ in range(random_below(stream, most + 1)):
        hand ^= _any_card(hand, stream)
    return hand


@inlined
def _choose(judge: OpenJudge, endgame: Endgame, stream: Stream, best: Floats) -> int:
    """The action to play. The outputs of the best action are left in `best`."""
    links = link_actions(endgame.mine, endgame.left, endgame.right)
    actions = untried = turn_actions(links, endgame.linked, 0)
    chosen, highest, best[0] = 0, -np.inf, -np.inf
    while untried:
        after = endgame_after(endgame, lowest_bit(untried))
        rate_endgame(judge, after)
        if not after.linked:
            change_sides(judge.units)
        if judge.units[0] > best[0]:
            store(best, 0, load(judge.units, 0, OUTPUTS))
        value = POINTS_SCALE * judge.units[0] + _NOISE * random_fraction(stream)
        if value > highest:
            chosen, highest = lowest_bit(untried), value
        untried &= untried - 1
    if random_fraction(stream) < _WILD_MOVES:
        return nth_bit(actions, random_below(stream, popcount(actions)))
    return chosen


@inlined
def _set_targets(samples: Samples, first: int, stop: int, decay: float, surprise: Floats) -> None:
    """A target is the value of the best action, plus `decay` times the surprise after the one played."""
    surprise[:OUTPUTS] = 0
    for index in range(stop - 1, first - 1, -1):
        if index + 1 < stop and samples.seats[index] != samples.seats[index + 1]:
            change_sides(surprise)
        target = load(samples.best[index], 0, OUTPUTS) + decay * load(surprise, 0, OUTPUTS)
        store(surprise, 0, target - load(samples.targets[index], 0, OUTPUTS))
        store(samples.targets[index], 0, target)


@compiled
def _play_game(
    decay: float, judge: OpenJudge, endgame: Endgame, stream: Stream, samples: Samples, first: int
) -> int:
    """Play until the outcome is certain. Returns the next free index."""
    index, seat, length = first, 0, rate_endgame(judge, endgame)
    while length:
        for place in range(length):
            samples.rows[index, place] = judge.rows[place]
        samples.lengths[index], samples.seats[index] = length, seat
        store(samples.targets[index], 0, load(judge.units, 0, OUTPUTS))
        endgame = endgame_after(endgame, _choose(judge, endgame, stream, samples.best[index]))
        seat ^= 1 - endgame.linked
        index, length = index + 1, rate_endgame(judge, endgame)
    _set_targets(samples, first, index, decay, judge.units)
    return index


@compiled
def gather_open(decay: float, judge: OpenJudge, stream: Stream, samples: Samples) -> int:
    """Play until the samples are full, and return how many games that took."""
    index, games, one, other = plain_int(0), 0, 0, 0
    while index < len(samples.lengths) - ROUND_ROOM:
        if games % _GAMES_A_DEAL == 0:
            one = _collect(plain_int(_ALL_CARDS), stream)
            other = _collect(~one, stream)
            study_hands(judge.subhands, one, other)
        left, right = random_below(stream, 16), random_below(stream, 16)
        endgame = Endgame(_part_of(one, stream), _part_of(other, stream), left, right, plain_int(0))
        index = _play_game(decay, judge, endgame, stream, samples, index)
        one, other, games = other, one, games + 1
    return games
