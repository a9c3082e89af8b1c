"""Luck, as in backgammon: the value after a deal or a card, less the mean of all that could have come.

Its mean is zero whatever the players do and however wrong the values are. Better values catch more of it.
"""

from functools import cache
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from space_dominoes import Card, Round, Rules
from space_dominoes.coach._choices import coach_judge
from space_dominoes.engine.beliefs import Position, advance, clear_clues, new_position
from space_dominoes.engine.compiler import compiled, plain_int
from space_dominoes.engine.conversion import action_of, position_of
from space_dominoes.engine.random import Stream, new_stream, shuffle
from space_dominoes.engine.state import DECK, NEXT_CARD, STATE_SIZE, TURN, copy_state, deal
from space_dominoes.rules.options import packed
from space_dominoes.search.guesswork import play_lap
from space_dominoes.search.judge import Judge, seat_value

Points = NDArray[np.float64]

_SAMPLE_DEALS = 4000  # stand in for all deals; their mean is within about 0.05 points


class Chance(NamedTuple):
    """A seat's deal, or the card that it took with the move that led to `step`."""

    step: int
    seat: int
    card: Card | None
    luck: float


def chances(round: Round, futures: int = 1) -> list[Chance]:
    """Each card's luck is the mean over so many `futures`: more take longer, and catch more of it."""
    judge, deep = (coach_judge(round.players, round.rules) for _ in range(2))
    position = position_of(Round.from_deck(round.deck, round.players, round.dealer, round.rules))
    found = [
        Chance(0, seat, None, seat_value(judge, position, seat) - float(usual))
        for seat, usual in enumerate(_usual_values(round))
    ]
    for number, step in enumerate(round.steps(), 1):
        action = action_of(step.move)
        if step.took:
            stream = new_stream(number)
            luck = fmean(_card_luck(judge, deep, position, action, stream) for _ in range(futures))
            found.append(Chance(number, step.seat, round.deck[-step._before.stock_size], luck))
        advance(position, action)
    return found


def paid_by_others(gains: Points) -> Points:
    """What one seat gains, the others lose evenly."""
    net: Points = gains - (gains.sum() - gains) / (len(gains) - 1)
    return net


def luck_by_seat(found: list[Chance], players: int) -> Points:
    return paid_by_others(np.array([sum(c.luck for c in found if c.seat == seat) for seat in range(players)]))


def luck_of(round: Round) -> tuple[float, ...]:
    """Each seat's luck in points. They sum to zero."""
    return tuple(luck_by_seat(chances(round), round.players).tolist())


def order_worth(round: Round) -> Points:
    """What each seat's place in the order of play is worth before the deal."""
    usual = _usual_values(round)
    worth: Points = usual - usual.mean()
    return worth


def _usual_values(round: Round) -> Points:
    """By seat, the mean value over all deals."""
    return np.roll(_usual_values_by_place(round.players, round.rules), round.dealer + 1)


@cache
def _usual_values_by_place(players: int, rules: Rules) -> Points:
    sums = np.zeros(players)
    _add_deals(coach_judge(players, rules), new_position(), new_stream(0), packed(rules), sums)
    return sums / _SAMPLE_DEALS


@compiled
def _add_deals(judge: Judge, position: Position, stream: Stream, rules: int, sums: Points) -> None:
    players = len(sums)
    clear_clues(position)
    for _ in range(_SAMPLE_DEALS):
        deal(position, stream, players, players - 1, rules)
        for seat in range(players):
            sums[seat] += seat_value(judge, position, seat)


def _card_luck(judge: Judge, deep: Judge, position: Position, action: int, stream: Stream) -> float:
    """The luck of the card that an action takes, which could have been any in the stock.

    The cards to come after it are put in an order that owes nothing to the true one.
    """
    world, top = position.copy(), DECK + position[NEXT_CARD]
    world[top:STATE_SIZE].sort()
    return _luck_among(judge, deep, world, position.copy(), action, int(position[top]), stream)


@compiled
def _luck_among(
    judge: Judge, deep: Judge, world: Position, future: Position, action: int, taken: int, stream: Stream
) -> float:
    top = DECK + world[NEXT_CARD]
    stock = world[top:STATE_SIZE]
    shuffle(stream, stock)
    luck = 0.0
    for depth, card in enumerate(stock):
        copy_state(world, future)
        future[top], future[top + depth] = card, stock[0]
        advance(future, action)
        luck += ((card == taken) - 1 / len(stock)) * _value(judge, deep, future, world[TURN])
    return luck


@compiled
def _value(judge: Judge, deep: Judge, future: Position, seat: int) -> float:
    """Halfway between the seat's value now and once the true hands have answered, which is noisier."""
    now = seat_value(judge, future, seat)
    return (now + play_lap(judge, deep, future, seat, plain_int(1 + (future[TURN] == seat)))[0]) / 2
