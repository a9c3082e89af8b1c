"""Between the objects of `rules` and the engine's numbers."""

from collections.abc import Iterable

from space_dominoes.engine.beliefs import Position, clear_clues, new_position, note
from space_dominoes.engine.masks import (
    CARD_MASKS,
    CARDS,
    DOUBLE_LEFT,
    DOUBLE_RIGHT,
    DRAW,
    NAME_READINGS,
    PASS,
    SINGLE_LEFT,
    SINGLE_RIGHT,
    STOP,
    link_reading,
)
from space_dominoes.engine.state import (
    DECK,
    HANDS,
    LEFT,
    LINKED,
    NEXT_CARD,
    OVER,
    PASSES,
    PLAYERS,
    RIGHT,
    RULES,
    STATE_SIZE,
    TURN,
    State,
)
from space_dominoes.rules.card import Card
from space_dominoes.rules.links import Ends
from space_dominoes.rules.move import Move
from space_dominoes.rules.options import packed
from space_dominoes.rules.public import Public
from space_dominoes.rules.round import Round, View

_PLAIN_ACTIONS = {"draw": DRAW, "stop": STOP, "pass": PASS}
_PLAIN_MOVES = {action: Move(text) for text, action in _PLAIN_ACTIONS.items()}
_FIRST_LINKS = {"L-": SINGLE_LEFT, "R-": SINGLE_RIGHT, "L=": DOUBLE_LEFT, "R=": DOUBLE_RIGHT}


def _digits(reading: int) -> str:
    return f"{reading >> 4}{reading >> 2 & 3}{reading & 3}"


def reading_of(card: Card) -> int:
    return int(card, 4)


def card_of(reading: int) -> Card:
    return Card(_digits(reading))


def mask_of(cards: Iterable[Card]) -> int:
    return sum(int(CARD_MASKS[reading_of(card)]) for card in cards)


def cards_of(mask: int) -> tuple[Card, ...]:
    """In the order of their names."""
    return tuple(card_of(name) for name in NAME_READINGS.tolist() if int(mask) >> name & 1)


def ends_of(ends: Ends) -> tuple[int, int]:
    (left_inner, left_outer), (right_inner, right_outer) = ends
    return 4 * left_inner + left_outer, 4 * right_inner + right_outer


def action_of(move: Move) -> int:
    if move in _PLAIN_ACTIONS:
        return _PLAIN_ACTIONS[move]
    gained = move[4:] if move[1] == "=" else move[3:]
    return _FIRST_LINKS[move[:2]] + int(gained, 4)


def move_of(action: int, left: int, right: int) -> Move:
    """The move that an action is at these ends."""
    if action in _PLAIN_MOVES:
        return _PLAIN_MOVES[action]
    prefix = next(prefix for prefix, first in reversed(_FIRST_LINKS.items()) if first <= action)
    return Move(prefix + _digits(link_reading(action, left, right)))


def position_of(round: Round) -> Position:
    """The whole round, hidden cards included. A position also serves wherever a state is wanted."""
    return _position(round, round.hands, round.stock)


def state_of(round: Round) -> State:
    """Quicker than `position_of`, which goes through the history for its clues."""
    return _state(round, round.hands, round.stock)[:STATE_SIZE]


def position_seen(view: View) -> Position:
    """A position that the view's seat cannot tell from the true one: the unseen cards lie in name order."""
    unseen = iter(view.unseen)
    hands = [
        view.hand if seat == view.seat else [next(unseen) for _ in range(size)]
        for seat, size in enumerate(view.hand_sizes)
    ]
    return _position(view, hands, list(unseen))


def _state(public: Public, hands: Iterable[Iterable[Card]], stock: Iterable[Card]) -> Position:
    """A position whose clues are still blank."""
    position, board = new_position(), public._board
    position[PLAYERS], position[RULES] = public.players, packed(board.rules)
    position[LEFT], position[RIGHT] = ends_of(board.ends)
    position[TURN], position[LINKED], position[PASSES] = board.turn, board.linked, board.passes
    position[OVER], position[NEXT_CARD] = board.over, CARDS - board.stock_size
    position[HANDS : HANDS + public.players] = [mask_of(hand) for hand in hands]
    position[DECK + CARDS - board.stock_size : STATE_SIZE] = [reading_of(card) for card in stock]
    return position


def _position(public: Public, hands: Iterable[Iterable[Card]], stock: Iterable[Card]) -> Position:
    position = _state(public, hands, stock)
    clear_clues(position)
    for step in public.steps():
        ends, held = ends_of(step._before.ends), step._before.hand_sizes[step.seat]
        note(position, step.seat, action_of(step.move), *ends, held, step.took)
    return position
