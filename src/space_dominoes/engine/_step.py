"""What one action does, on plain numbers and with no branch to mispredict."""

from space_dominoes.engine.compiler import inlined
from space_dominoes.engine.masks import DRAW, PASS, is_double


@inlined
def step(
    hand: int, left: int, right: int, passes: int, action: int, laid: tuple[int, int, int], top: int
) -> tuple[int, int, int, int, int, int, int]:
    """The mover's hand, the ends and the passes after an action; then three flags, each 0 or 1.

    `laid` is `after_link` of the action, and `top` the mask of the stock's next card, or 0. The flags say
    that the mover has linked and keeps the turn, that it took the card, and that the turn moves on.
    """
    links = action < DRAW
    laid_hand, laid_left, laid_right = laid
    hand = laid_hand if links else hand
    left = laid_left if links else left
    right = laid_right if links else right
    passes = 0 if links else passes + (action == PASS)
    linked = 1 if links & (is_double(action) | (hand == 0)) else 0
    took = 1 if (linked == 0) & (action != PASS) & (top != 0) else 0
    moves_on = 1 if (linked == 0) & (action != DRAW) else 0
    return hand | top & -took, left, right, passes, linked, took, moves_on


@inlined
def is_over(hand: int, passes: int, players: int) -> int:
    """1 if the last mover's hand is empty or everyone has passed, else 0."""
    return 1 if (hand == 0) | (passes == players) else 0
