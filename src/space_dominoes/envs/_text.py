"""A view in plain text, for a person who watches an agent and for a table of information states."""

from space_dominoes import View


def situation(view: View) -> str:
    """What the encoded observation holds."""
    (left_inner, left_outer), (right_inner, right_outer) = view.ends
    chain = sorted([view.starter, *(move.card for _, move in view.history if move.card)])
    turn = "over" if view.over else f"seat {view.turn} to {'link again' if view.linked else 'move'}"
    sizes = " ".join(map(str, view.hand_sizes))
    return (
        f"{turn}, passes {view.passes}, stock {view.stock_size}, hands {sizes}\n"
        f"ends {left_outer} {left_inner} ... {right_inner} {right_outer}, laid {' '.join(chain)}\n"
        + ("watching" if view.seat is None else f"seat {view.seat} holds {' '.join(view.hand) or 'nothing'}")
    )


def recall(view: View) -> str:
    """What `situation` leaves out: with it, all that the seat has seen, in order."""
    moves = " ".join(f"{seat}:{move}" for seat, move in view.history)
    return f"starter {view.starter}, took {' '.join(view.drawn) or 'nothing'}\nmoves {moves}".rstrip()
