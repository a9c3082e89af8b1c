"""Decks that one seat cannot tell from the real one: each makes every move of the history legal.

A place in the deck belongs to the seat that was dealt it or took it. A card can lie there if that seat
got it before laying it, and it fitted at no move that showed the seat to have no link, such as a pass.
So a deck is a perfect matching of cards to places.
"""

from functools import lru_cache
from math import inf
from random import Random
from typing import NamedTuple

from space_dominoes.rules.board import cards_dealt
from space_dominoes.rules.card import DECK, Card
from space_dominoes.rules.errors import SpaceDominoesError
from space_dominoes.rules.known import Known
from space_dominoes.rules.links import Ends, links
from space_dominoes.rules.move import Move

_SWAPS = 600


class _Place(NamedTuple):
    seat: int | None
    """Who got the card: nobody, for the starter and the stock."""
    since: int
    """The move that took it."""
    card: Card | None = None
    """The card, if the view shows it."""


def hands_in(deck: list[Card], view: Known) -> tuple[tuple[Card, ...], ...]:
    """What each seat holds now, if the round was dealt from this sample."""
    laid = {move.card for _, move in view.history}
    held = sorted((card, place.seat) for card, place in zip(deck, _places(view), strict=True))
    return tuple(
        tuple(card for card, holder in held if holder == seat and card not in laid)
        for seat in range(view.players)
    )


def sample_deck(view: Known, random: Random, coming: Move | None = None) -> list[Card]:
    """A deck that fits `view` and the move `coming` next, if one is known.

    All are equally likely until a seat shows that it has no link. Then swaps bring the choice close to that.
    """
    options = _options(view, coming)
    deck: dict[int, Card] = {}
    for card in options:
        if not _put(card, deck, options, random, set()):
            raise SpaceDominoesError("no_such_deal")  # only a made-up request can give such a view
    if _without_link(view, coming):
        _mix(deck, options, random)
    return [deck[place] for place in range(len(DECK))]


def _put(
    card: Card, deck: dict[int, Card], options: dict[Card, list[int]], random: Random, tried: set[int]
) -> bool:
    """Give `card` a free place, or else that of a card which can move on: Kuhn's augmenting path."""
    if free := [place for place in options[card] if place not in deck]:
        deck[random.choice(free)] = card
        return True
    for place in random.sample(options[card], len(options[card])):
        if place not in tried:
            tried.add(place)
            if _put(deck[place], deck, options, random, tried):
                deck[place] = card
                return True
    return False


def _mix(deck: dict[int, Card], options: dict[Card, list[int]], random: Random) -> None:
    """A swap is proposed as often as its reverse, so the chain keeps a uniform distribution."""
    movable = [place for place, card in sorted(deck.items()) if len(options[card]) > 1]
    for _ in range(_SWAPS if movable else 0):
        here, there = random.choices(movable, k=2)
        if there in options[deck[here]] and here in options[deck[there]]:
            deck[here], deck[there] = deck[there], deck[here]


@lru_cache(maxsize=16)  # a search samples one view many times
def _options(view: Known, coming: Move | None) -> dict[Card, list[int]]:
    """The places that each card can have. Cards come in the order laid, so that choices only widen."""
    places = _places(view)
    shown = {place.card for place in places}
    stuck = [(seat, time, links(ends)) for seat, time, ends in _without_link(view, coming)]

    def fits(card: Card, seats: set[int | None], until: float, place: _Place) -> bool:
        if place.card != (card if card in shown else None) or place.seat not in seats or place.since >= until:
            return False
        return not any(
            seat == place.seat and place.since < time < until and at[card] for seat, time, at in stuck
        )

    return {
        card: [index for index, place in enumerate(places) if fits(card, seats, until, place)]
        for card, (seats, until) in _holders(view, coming).items()
    }


@lru_cache(maxsize=16)
def _without_link(view: Known, coming: Move | None) -> list[tuple[int, int, Ends]]:
    """Which seat showed that it had no link, with which move, and at which ends."""
    moves = [(step._before, step.move) for step in view.steps()]
    moves += [(view._board, coming)] if coming else []
    return [
        (board.turn, time, board.ends)
        for time, (board, move) in enumerate(moves)
        if board.shows_no_link(move)
    ]


@lru_cache(maxsize=16)
def _places(view: Known) -> list[_Place]:
    dealt = range(view.players * cards_dealt(view.players))
    places = [_Place((view.dealer + 1 + index) % view.players, -1) for index in dealt]
    places.append(_Place(None, -1, view.starter))
    drawn = iter(view.drawn)
    for time, step in enumerate(view.steps()):
        if step.took:
            places.append(_Place(step.seat, time, next(drawn, None) if step.seat == view.seat else None))
    return places + [_Place(None, len(view.history))] * view.stock_size


def _holders(view: Known, coming: Move | None) -> dict[Card, tuple[set[int | None], float]]:
    """For each card, who may have had it, and until which move."""
    moves = [*view.history, (view.turn, coming)] if coming else view.history
    holders: dict[Card, tuple[set[int | None], float]] = {
        move.card: ({seat}, time) for time, (seat, move) in enumerate(moves) if move.card
    }
    hidden: set[int | None] = {None}
    for seat, hand in enumerate(view._hands):
        if hand is None:
            hidden.add(seat)
        for card in hand or ():
            holders.setdefault(card, ({seat}, inf))
    for card in (view.starter, *view.unseen):
        holders.setdefault(card, (hidden, inf))
    return holders
