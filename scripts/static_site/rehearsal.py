"""Uses all that a browser offers, so that Numba learns the types of every kernel on the way."""

from space_dominoes import Match, Round, bots
from space_dominoes.coach.hint import hint
from space_dominoes.coach.review import review
from space_dominoes.rules.move import DRAW


def rehearse() -> None:
    bots.warm_up()
    for players in (2, 4):
        round = Round.deal(players, seed=1)
        view = round.view(round.turn, Match.start(players))
        for name in bots.LEVELS:
            bots.load(name).choose(view)
        hint(view)
    review(_drawn_out())


def _drawn_out() -> Round:
    """Both players draw all they can, which takes a round through every phase of the search."""
    round = Round.deal(seed=1)
    while legal := round.legal_moves():
        round = round.play(DRAW if DRAW in legal else legal[0])
    return round
