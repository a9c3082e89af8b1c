"""The best turn as an instruction, and then its reason: a fact that the seat can check on the table."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from space_dominoes import Card, View
from space_dominoes.coach._appraisal import Appraisal
from space_dominoes.coach._choices import Choices, Outcome, Turn, outcome
from space_dominoes.engine.conversion import ends_of, mask_of
from space_dominoes.engine.turns import list_turns, new_turns, turn_length
from space_dominoes.rules.links import Ends, links
from space_dominoes.rules.move import DRAW, STOP
from space_dominoes.search.features import count_loners


class Reason(NamedTuple):
    code: str
    """A key of the words."""
    params: dict[str, int]


def _reason(name: str, **params: int) -> Reason:
    return Reason(f"coach.{name}", params)


def reasons(choices: Choices, appraisal: Appraisal, played: Turn | None = None) -> list[Reason]:
    """What the best turn does, and where it most outdoes the turn played, or else the next best."""
    view, best = choices.view, appraisal.best
    if view.legal_moves() == best and best[0].card is None:
        return [_reason(f"must_{best[0]}")]
    if best == (DRAW,):
        return [_draw(view, choices.longest), _why_draw(view, choices.longest)]
    kept = outcome(view, best)
    if not kept.hand:
        return [_reason("goes_out", count=len(view.hand))]
    laid = len(view.hand) - len(kept.hand)
    what = _reason("lays_and_stops" if _stops_by_choice(best, kept) else "lays", count=laid)
    if not laid:
        what = _reason("stops")
    if appraisal.exact:
        return [what, _solved(round(appraisal.expected))]
    rivals = (outcome(view, turn) for turn in (played or best, *choices.favourites(2, inf)))
    merits = _merits(view, kept, next((rival for rival in rivals if rival != kept), kept))
    return [what, max(merits, key=lambda merit: merit[0])[1]]


def _stops_by_choice(turn: Turn, kept: Outcome) -> bool:
    return turn[-1] == STOP and _count_fits(kept.hand, kept.ends) > 0


def _solved(points: int) -> Reason:
    return _reason("wins" if points > 0 else "loses", count=abs(points)) if points else _reason("breaks_even")


def _draw(view: View, longest: int) -> Reason:
    """Several draws in a row are one plan, so each after the first says how the plan is going."""
    if view.history[-1:] != ((view.turn, DRAW),):
        return _reason("draws", count=longest)
    before = _longest(tuple(card for card in view.hand if card not in view.drawn[-1:]), view.ends)
    has_grown = longest > max(before, 1)
    return _reason("draws_grown" if has_grown else "draws_again", count=longest, held=len(view.hand))


def _why_draw(view: View, longest: int) -> Reason:
    if count := sum(_longest((*view.hand, card), view.ends) > longest for card in view.unseen):
        return _reason("lengthens", count=count, unseen=len(view.unseen))
    return _reason("empties_stock", count=view.stock_size)


def _merits(view: View, kept: Outcome, other: Outcome) -> Iterator[tuple[float, Reason]]:
    """True statements about what a turn leaves, each with about how many points it gains on the other."""
    unseen = view.unseen
    doubles, fits = _count_doubles(unseen, kept.ends), _count_fits(unseen, kept.ends)
    if not fits:
        yield 10, _reason("blocks")
    shut_out = _count_doubles(unseen, other.ends) - doubles
    if not doubles:
        yield 0.5 + shut_out, _reason("no_doubles")
    elif shut_out > 0:
        yield shut_out, _reason("few_doubles", count=doubles, unseen=len(unseen))
    narrowed = _count_fits(unseen, other.ends) - fits
    if fits and narrowed > 0:
        yield narrowed * 4 / len(unseen), _reason("few_fits", count=fits, unseen=len(unseen))
    if (run := _longest(kept.hand, kept.ends)) > 1:
        yield run - _longest(other.hand, other.ends), _reason("keeps_run", count=run)
    loners = count_loners(mask_of(kept.hand))
    if (chained := len(kept.hand) - loners) > 1:
        gain = count_loners(mask_of(other.hand)) - loners
        some = _reason("keeps_partners", count=chained, kept=len(kept.hand))
        yield 1.2 * gain, some if loners else _reason("keeps_no_loner")
    shed = _dots(view.hand) - _dots(kept.hand)
    lighter = _reason("sheds", count=shed, kept=_dots(kept.hand)) if shed else _reason("keeps_cards")
    yield (_dots(other.hand) - _dots(kept.hand)) / 5, lighter


def has_tighter_ends(view: View, kept: Outcome, other: Outcome) -> bool:
    """Whether fewer unseen cards make a double at its ends, or fewer fit them."""
    unseen = view.unseen
    return any(
        count(unseen, kept.ends) < count(unseen, other.ends) for count in (_count_doubles, _count_fits)
    )


def has_better_partners(kept: Outcome, other: Outcome) -> bool:
    """Whether its hand has a longer run at its ends, or fewer cards that make no double with another."""
    if _longest(kept.hand, kept.ends) > _longest(other.hand, other.ends):
        return True
    return count_loners(mask_of(kept.hand)) < count_loners(mask_of(other.hand))


def _dots(cards: tuple[Card, ...]) -> int:
    return sum(card.dots for card in cards)


def _count_fits(cards: tuple[Card, ...], ends: Ends) -> int:
    return sum(bool(links(ends)[card]) for card in cards)


def _count_doubles(cards: tuple[Card, ...], ends: Ends) -> int:
    return sum(any(link.kind == "double" for link in links(ends)[card]) for card in cards)


def _longest(cards: tuple[Card, ...], ends: Ends) -> int:
    """The most of these cards that one turn can lay."""
    turns = new_turns()
    return turn_length(turns, list_turns(turns, mask_of(cards), *ends_of(ends)) - 1)
