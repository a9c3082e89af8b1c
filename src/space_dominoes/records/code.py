"""A round as one short word, so that a link can hold it.

Links are kept for good, so this format never changes: the version, then one letter each for the players,
the dealer, the packed rules, the 40 cards, and every move's place among the legal moves.
"""

from collections.abc import Iterator
from string import ascii_letters, digits

from space_dominoes import DECK, Round, SpaceDominoesError
from space_dominoes.rules.options import packed, unpacked

VERSION = 1
LETTERS = digits + ascii_letters


def rounds_along(round: Round) -> Iterator[Round]:
    """The round as it was dealt, and after each of its moves."""
    past = Round.from_deck(round.deck, round.players, round.dealer, round.rules)
    yield past
    for _, move in round.history:
        past = past.play(move)
        yield past


def round_code(round: Round) -> str:
    numbers = [VERSION, round.players, round.dealer, packed(round.rules), *map(DECK.index, round.deck)]
    for past, (_, move) in zip(rounds_along(round), round.history, strict=False):
        numbers.append(past.legal_moves().index(move))
    return "".join(LETTERS[number] for number in numbers)


def round_from_code(code: str) -> Round:
    try:
        version, players, dealer, rules, *numbers = map(LETTERS.index, code)
        deck = [DECK[number] for number in numbers[: len(DECK)]]
        round = Round.from_deck(deck, players, dealer, unpacked(rules))
        for number in numbers[len(DECK) :]:
            round = round.play(round.legal_moves()[number])
    except (ValueError, IndexError):
        raise SpaceDominoesError("bad_round_code") from None
    if version != VERSION:
        raise SpaceDominoesError("bad_round_code")
    return round
