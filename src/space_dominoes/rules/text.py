"""What `print` shows of a round or a view."""

from collections.abc import Sequence
from itertools import groupby

from space_dominoes.rules.card import Card
from space_dominoes.rules.public import Public
from space_dominoes.rules.result import Result

Hands = Sequence[Sequence[Card] | None]
"""By seat, with `None` for a hand that is hidden."""


def chain_sections(public: Public) -> str:
    """The digits of the sections that show, left to right."""
    sections = str(public.starter)
    for _, move in public.history:
        gained = {"single": move[3:], "double": move[4:]}.get(move.kind, "")
        sections = gained[::-1] + sections if move.end == "L" else sections + gained
    return sections


def chain_text(public: Public) -> str:
    """The chain, with the two sections at each end in brackets."""
    sections = chain_sections(public)
    if len(sections) == len(public.starter):
        return f"[{' '.join(sections)}]"
    middle = [sections[2:-2]] if sections[2:-2] else []
    return " ".join([f"[{' '.join(sections[:2])}]", *middle, f"[{' '.join(sections[-2:])}]"])


def headline(public: Public, result: Result | None) -> str:
    if result is None:
        return f"Seat {public.turn} to {'link again or stop' if public.linked else 'move'}"
    points = " ".join(f"{points:+}" for points in result.points)
    return f"{f'Seat {public.turn} went out' if result.how == 'out' else 'Blocked'}. Points: {points}"


def summary(public: Public, result: Result | None) -> str:
    """One line that shows no card."""
    moves = len(public.history)
    return f"{public.players} players, {moves} move{'' if moves == 1 else 's'}. {headline(public, result)}"


def as_text(public: Public, result: Result | None, hands: Hands, stock: Sequence[Card] | None = None) -> str:
    turns = groupby(public.history, key=lambda entry: entry[0])
    rows = {
        "Chain": chain_text(public),
        **{f"Seat {seat}": _cards(hand, public.hand_sizes[seat]) for seat, hand in enumerate(hands)},
        "Stock": _cards(stock, public.stock_size),
        "Moves": ", ".join(f"{seat}: {' '.join(move for _, move in turn)}" for seat, turn in turns),
    }
    return "\n".join([headline(public, result), *(f"{label:8}{row}" for label, row in rows.items() if row)])


def _cards(cards: Sequence[Card] | None, count: int) -> str:
    if count == 0:
        return "no cards"
    return f"{count} hidden" if cards is None else " ".join(cards)
