"""What the moves so far suggest about the hidden hands.

A *position* is a state followed by these public clues. For each seat and card it holds a *likelihood*
from 0 (the seat cannot have it) to 1 (nothing speaks against it), which depends on the moves alone.

Between two players, what a move reveals depends on who made it. A *plain* player lays what fits and draws
only when forced. A *patient* one holds cards back and draws by choice, so its moves say little.
"""

import numpy as np
from numpy.typing import NDArray

from space_dominoes.engine.bits import signed
from space_dominoes.engine.compiler import allocating, compiled, inlined
from space_dominoes.engine.lanes import Lanes, filled, gate, load, store, total, where
from space_dominoes.engine.masks import (
    CARD_DOTS,
    CARD_MASKS,
    CARDS,
    DRAW,
    NAMES,
    PASS,
    READINGS,
    STOP,
    card_dots,
    card_mask,
    count_cards,
    is_double,
    link_reading,
)
from space_dominoes.engine.state import (
    DECK,
    HANDS,
    LEFT,
    MAX_PLAYERS,
    NEXT_CARD,
    PLAYERS,
    RIGHT,
    RULES,
    STATE_SIZE,
    TURN,
    State,
    draws_by_choice,
    play,
    stock_size,
)

Position = State
Chances = NDArray[np.float32]

DRAWS = STATE_SIZE  # how often each seat has drawn
PATIENCE = DRAWS + MAX_PLAYERS  # with two players, each one's chance of being patient, out of CERTAIN
CERTAIN = 1 << 16
_LIKELIHOODS = PATIENCE + 2
_WORDS_A_SEAT = READINGS // 2  # two float32 fit a word
POSITION_SIZE = _LIKELIHOODS + MAX_PLAYERS * _WORDS_A_SEAT
CHANCES_SIZE = MAX_PLAYERS * READINGS

# How much likelihood a card keeps when its holder could have laid it and did something else.
_DREW, _STOPPED, _SKIPPED_DOUBLE, _SKIPPED_DOTS, _CHOSE_OTHER_DOUBLE = range(5)
_KEPT_BY_PLAIN = np.array([0.02, 0.02, 0.1, 0.55, 0.65])
_KEPT_BY_PATIENT = np.array([0.95, 1.0, 0.95, 1.0, 1.0])
_KEPT_AMONG_MANY = np.array([0.45, 0.12, 0.12, 0.7, 0.65])
# How often a patient player who has a link draws, stops after a double, or ends a turn without a draw.
_PATIENT_DRAWS, _PATIENT_STOPS, _PATIENT_QUIET_TURNS = 0.6, 0.15, 0.6
_BALANCING_STEPS = 3
_TINY = 1e-9


def _cards_among(readings: range | NDArray[np.intp]) -> int:
    return signed(int(np.bitwise_or.reduce(CARD_MASKS[readings])))


_SINGLE_FITS = np.array([_cards_among(range(16 * outer, 16 * outer + 16)) for outer in range(4)])
_DOUBLE_FITS = np.array([_cards_among(range(4 * end, 4 * end + 4)) for end in range(16)])
_MORE_DOTS = np.array([_cards_among(np.flatnonzero(dots < CARD_DOTS)) for dots in range(10)])


@allocating
def new_position() -> Position:
    return np.zeros(POSITION_SIZE, np.int64)


@inlined
def single_fits(left: int, right: int) -> int:
    """The cards that make a single link at either end."""
    cards: int = _SINGLE_FITS[left & 3] | _SINGLE_FITS[right & 3]
    return cards


@inlined
def double_fits(left: int, right: int) -> int:
    cards: int = _DOUBLE_FITS[left & 15] | _DOUBLE_FITS[right & 15]
    return cards


@inlined
def _likelihoods(position: Position, seat: int) -> Lanes:
    return load(position, _LIKELIHOODS + seat * _WORDS_A_SEAT, READINGS)


@inlined
def likelihood(position: Position, seat: int, name: int) -> float:
    return float(position[_LIKELIHOODS:].view(np.float32)[seat * READINGS + name])


@compiled
def clear_clues(position: Position) -> None:
    position[PATIENCE] = position[PATIENCE + 1] = CERTAIN // 2
    for seat in range(MAX_PLAYERS):
        position[DRAWS + seat] = 0
        store(position, _LIKELIHOODS + seat * _WORDS_A_SEAT, filled(1.0, READINGS))


@inlined
def reweigh(position: Position, seat: int, cards: int, odds: Chances) -> None:
    """Share out anew, by these odds, the likelihood that a seat has of these cards. A 0 stays a 0."""
    before = where(cards & NAMES, _likelihoods(position, seat), 0.0)
    after = gate(before, load(odds, 0, READINGS))
    store(position, _LIKELIHOODS + seat * _WORDS_A_SEAT, after * (total(before) / (total(after) + _TINY)))


@compiled
def _update_patience(position: Position, seat: int, action: int, fits: int, held: int, takes: bool) -> None:
    """Bayes' rule on how likely a plain and a patient player are to make this action."""
    plain, patient = 1.0, _PATIENT_QUIET_TURNS if takes else 1.0
    if action in (DRAW, STOP):
        likely = where(NAMES, _likelihoods(position, seat), 0.0)
        plain = (1 - total(where(fits, likely, 0.0)) / (total(likely) + _TINY)) ** held
        patient = plain + (1 - plain) * (_PATIENT_DRAWS if action == DRAW else _PATIENT_STOPS)
    before = position[PATIENCE + seat] / CERTAIN
    after = before * patient / (before * patient + (1 - before) * plain)
    position[PATIENCE + seat] = min(max(int(after * CERTAIN), 1), CERTAIN - 1)


@inlined
def _patience_shows(position: Position) -> bool:
    return bool(position[PLAYERS] == 2 and draws_by_choice(position[RULES]))


@inlined
def _kept(position: Position, seat: int, reason: int) -> float:
    if reason == _DREW and not draws_by_choice(position[RULES]):
        return 0.0
    if not _patience_shows(position):
        # Whoever draws on and on is collecting cards, not seeking a link.
        return 1.0 if reason == _DREW and position[DRAWS + seat] else float(_KEPT_AMONG_MANY[reason])
    patient = position[PATIENCE + seat] / CERTAIN
    return float(patient * _KEPT_BY_PATIENT[reason] + (1 - patient) * _KEPT_BY_PLAIN[reason])


@compiled
def note(position: Position, seat: int, action: int, left: int, right: int, held: int, takes: bool) -> None:
    """Learn from an action at these ends by a seat that held so many cards, and perhaps takes one."""
    doubles = double_fits(left, right)
    fits = single_fits(left, right) | doubles
    if _patience_shows(position):
        _update_patience(position, seat, action, fits, held, takes)
    likely = _likelihoods(position, seat)
    if action == PASS:
        likely = where(fits, 0.0, likely)
    elif action == DRAW:
        likely = where(fits, likely * _kept(position, seat, _DREW), likely)
        position[DRAWS + seat] += 1
    elif action == STOP:
        likely = where(fits, likely * _kept(position, seat, _STOPPED), likely)
    elif is_double(action):
        likely = where(doubles, likely * _kept(position, seat, _CHOSE_OTHER_DOUBLE), likely)
    else:
        heavier = fits & ~doubles & _MORE_DOTS[card_dots(link_reading(action, left, right))]
        likely = where(heavier, likely * _kept(position, seat, _SKIPPED_DOTS), likely)
        likely = where(doubles, likely * _kept(position, seat, _SKIPPED_DOUBLE), likely)
    if takes:
        likely = likely + (1.0 - likely) * (1 / (held + (action >= DRAW)))
    store(position, _LIKELIHOODS + seat * _WORDS_A_SEAT, likely)


@compiled
def advance(position: Position, action: int) -> None:
    """Play an action and note what it gives away."""
    seat, left, right, stock = position[TURN], position[LEFT], position[RIGHT], stock_size(position)
    held = count_cards(position[HANDS + seat])
    play(position, action)
    note(position, seat, action, left, right, held, stock_size(position) < stock)


@compiled
def unseen_cards(position: Position, seat: int) -> int:
    """The cards in the stock and the other hands, as one set."""
    cards = 0
    for other in range(position[PLAYERS]):
        cards |= position[HANDS + other]
    for place in range(position[NEXT_CARD], CARDS):
        cards |= card_mask(position[DECK + place])
    unseen: int = cards ^ position[HANDS + seat]
    return unseen


@compiled
def estimate_chances(position: Position, seat: int, unseen: int, chances: Chances) -> None:
    """The chance that each card is in each other hand, at `chances[64 * other + name]`.

    The seat's own row is for the stock. Likelihoods are scaled in turn so that each hand has its size
    and each card is in one place (Sinkhorn's method).
    """
    players = position[PLAYERS]
    for holder in range(players):
        likely = filled(1.0, READINGS) if holder == seat else _likelihoods(position, holder)
        store(chances, holder * READINGS, where(unseen & NAMES, likely, 0.0))
    for _ in range(_BALANCING_STEPS):
        everywhere = filled(_TINY, READINGS)
        for holder in range(players):
            size = stock_size(position) if holder == seat else count_cards(position[HANDS + holder])
            row = load(chances, holder * READINGS, READINGS)
            row = row * (size / (total(row) + _TINY))
            store(chances, holder * READINGS, row)
            everywhere = everywhere + row
        scale = 1.0 / everywhere
        for holder in range(players):
            store(chances, holder * READINGS, load(chances, holder * READINGS, READINGS) * scale)
