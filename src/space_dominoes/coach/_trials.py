"""The compiled experiments behind the strategy guide. The strong player is `expert`'s net, with no solver."""

import numpy as np
from numpy.typing import NDArray

from space_dominoes.coach._advice import action_without_tip, advised_turn
from space_dominoes.engine.beliefs import Position, advance, clear_clues, new_position
from space_dominoes.engine.compiler import allocating, compiled, inlined, plain_int
from space_dominoes.engine.masks import DOUBLE_ACTIONS, LINK_ACTIONS, count_cards, is_double, link_actions
from space_dominoes.engine.random import Stream, random_fraction
from space_dominoes.engine.state import (
    HANDS,
    LINKED,
    OVER,
    STANDARD_RULES,
    TURN,
    can_draw,
    deal,
    legal_actions,
    points,
    stock_size,
)
from space_dominoes.rules.match import DEFAULT_TARGET
from space_dominoes.search.judge import (
    Judge,
    best_turn,
    first_action,
    goes_out,
    list_choices,
    play_turn,
    rate_turns,
    survey,
)
from space_dominoes.search.plain_play import tips_action

STRONG, NEVER_DRAWS, NEVER_STOPS, TIPS_BOT, ADVISED, WITHOUT_TIP = range(6)
"""Styles of play. `WITHOUT_TIP + n` ignores the publisher's tip number `n`."""

FORK = np.dtype(
    [
        ("linked", "?"),  # the choice is to stop, not to draw
        ("hand", "i8"),
        ("stock", "i8"),
        ("double", "?"),  # a double link is on offer
        ("chosen", "?"),  # the strong player did draw, or stop
        ("gain", "i8"),  # of doing so, over the best link
    ]
)
_FORKED_SHARE = 0.1  # of choices: about one a round, so that they are nearly independent


@compiled
def _rate(judge: Judge, position: Position) -> tuple[int, int]:
    start, stop = list_choices(judge, position)
    rate_turns(judge, position, survey(judge, position, position[TURN]), start, stop)
    return start, stop


@inlined
def _best_of(judge: Judge, start: int, stop: int) -> int:
    return start + int(np.argmax(judge.values[start:stop]))


@compiled
def _restricted_turn(judge: Judge, position: Position, style: int) -> int:
    start, stop = _rate(judge, position)
    if style == NEVER_DRAWS:
        return _best_of(judge, max(start, min(1, stop - 1)), stop)
    for turn in range(1, stop):
        after = judge.turns.tree[turn]
        if is_double(after["link"]) and link_actions(after["hand"], after["left"], after["right"]):
            judge.values[turn] = -np.inf
    return _best_of(judge, start, stop)


@compiled
def play_out(judge: Judge, position: Position, stream: Stream, seat: int, style: int, others: int) -> int:
    """Finish a round in which one seat has its own style, and return that seat's points."""
    while not position[OVER]:
        mover = style if position[TURN] == seat else others
        if mover == STRONG:
            play_turn(judge, position, best_turn(judge, position))
        elif mover == ADVISED:
            play_turn(judge, position, advised_turn(judge.turns, position))
        elif mover == TIPS_BOT:
            advance(position, tips_action(position))
        elif mover >= WITHOUT_TIP:
            advance(position, action_without_tip(position, mover - WITHOUT_TIP, stream))
        else:
            play_turn(judge, position, _restricted_turn(judge, position, mover))
    return points(position, seat)


@allocating
def _dealt(stream: Stream, players: int, dealer: int) -> Position:
    position = new_position()
    deal(position, stream, players, dealer, plain_int(STANDARD_RULES))
    clear_clues(position)
    return position


@allocating
def duel(
    judge: Judge, stream: Stream, players: int, deals: int, style: int, others: int
) -> NDArray[np.int64]:
    """The points of one style against another, for each deal and each seat that it is played from."""
    won = np.empty((deals, players), np.int64)
    for number in range(deals):
        position = _dealt(stream, players, players - 1)
        for seat in range(players):
            won[number, seat] = play_out(judge, position.copy(), stream, seat, style, others)
    return won


@allocating
def self_play(judge: Judge, stream: Stream, players: int, deals: int) -> NDArray[np.int64]:
    """The hands dealt and the points won, each by deal and by place in the order of play."""
    rounds, strong = np.empty((2, deals, players), np.int64), plain_int(STRONG)
    for number in range(deals):
        position = _dealt(stream, players, players - 1)
        for seat in range(players):
            rounds[0, number, seat] = position[HANDS + seat]
        play_out(judge, position, stream, position[TURN], strong, strong)
        for seat in range(players):
            rounds[1, number, seat] = points(position, seat)
    return rounds


@allocating
def match_margins(judge: Judge, stream: Stream, matches: int) -> NDArray[np.int64]:
    """By how much the strong player beats `tips` in each match to 50."""
    margins = np.empty(matches, np.int64)
    for number in range(matches):
        strong, tips, dealer = 0, 0, number % 2
        while max(strong, tips) < DEFAULT_TARGET:
            position = _dealt(stream, plain_int(2), dealer)
            won = play_out(judge, position, stream, plain_int(0), plain_int(STRONG), plain_int(TIPS_BOT))
            strong, tips = strong + max(won, 0), tips + max(-won, 0)
            dealer = dealer if won == 0 else int(won < 0)
        margins[number] = strong - tips
    return margins


@allocating
def _gain_over_linking(judge: Judge, position: Position, stream: Stream) -> int:
    """The points of the seat on turn if it now draws or stops, less those if it makes its best link."""
    start, stop = _rate(judge, position)
    waited, linked, seat, strong = position.copy(), position.copy(), position[TURN], plain_int(STRONG)
    play_turn(judge, waited, start)
    play_turn(judge, linked, _best_of(judge, start + 1, stop))
    won = play_out(judge, waited, stream, seat, strong, strong)
    return won - play_out(judge, linked, stream, seat, strong, strong)


@allocating
def forks(judge: Judge, stream: Stream, players: int, count: int) -> NDArray[np.void]:
    """Positions of strong play where drawing or stopping is a choice, each played out both ways."""
    found, position, number = np.empty(count, FORK), _dealt(stream, players, players - 1), 0
    while number < count:
        turn, actions = best_turn(judge, position), legal_actions(position)
        action = first_action(judge, position, turn)
        is_choice = actions & LINK_ACTIONS and (position[LINKED] or can_draw(position))
        if is_choice and not goes_out(judge, turn) and random_fraction(stream) < _FORKED_SHARE:
            fork = found[number]
            fork["linked"], fork["double"] = position[LINKED] != 0, actions & DOUBLE_ACTIONS != 0
            fork["hand"] = count_cards(position[HANDS + position[TURN]])
            fork["stock"] = stock_size(position)
            fork["chosen"] = turn == 0
            fork["gain"] = _gain_over_linking(judge, position, stream)
            number += 1
        advance(position, action)
        if position[OVER]:
            position = _dealt(stream, players, players - 1)
    return found
