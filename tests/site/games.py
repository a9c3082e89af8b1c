"""Plays seeded rounds, asks for hints and reviews, and prints it all. It runs natively, and in Pyodide."""

import json
import sys

if sys.platform == "emscripten":
    import site
    import zipfile

    for name in ("game", "numpy", "weights", "kernels"):
        zipfile.ZipFile(f"/archives/{name}.zip").extractall(site.getsitepackages()[0])
    from space_dominoes.browser import kernels

    kernels.install()

from space_dominoes import Match, Round, bots
from space_dominoes.coach.hint import hint
from space_dominoes.coach.review import review


def played(players, seed, levels):
    """The levels take turns to choose, so that a few rounds reach every bot in every phase."""
    match, round = Match.start(players), Round.deal(players, seed)
    while not round.over:
        bot = bots.load(levels[len(round.history) % len(levels)], seed)
        round = round.play(bot.choose(round.view(round.turn, match)))
    return round


def hints(finished):
    round = Round.from_deck(finished.deck, finished.players)
    for number, (seat, move) in enumerate(finished.history):
        if number % 8 == 0:
            yield hint(round.view(seat))
        round = round.play(move)


learned = [name for name in bots.LADDER if not bots.is_quick(name)]
rounds = [played(players, 1, ["master"]) for players in (2, 4)]
rounds += [played(players, seed, learned) for players, seed in ((2, 2), (2, 3), (3, 4), (5, 5))]
report = {
    "moves": [[move for _, move in round.history] for round in rounds],
    "hints": [[*hints(round)] for round in rounds[:2]],
    "reviews": [review(round) for round in rounds[:2]],
}
print(json.dumps(report))
