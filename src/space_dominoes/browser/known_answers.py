"""A check that this browser runs the engine correctly. Safari 16.4 and 16.5 can get vector arithmetic wrong.

`./site` works out the same answers with the same WebAssembly, and ships them beside it.
"""

from pathlib import Path

from space_dominoes import Round, bots

FILE = Path(__file__).with_name("known-answers.txt")


def work_out() -> str:
    """The values of two opening hands, which come from the nets that the bots and the coach share."""
    rounds = [Round.deal(players, seed=1) for players in (2, 5)]
    return repr([bots.evaluate(round.view(round.turn)) for round in rounds])


def are_right() -> bool:
    return work_out() == FILE.read_text()
