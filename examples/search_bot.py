"""A bot that searches: it guesses the hidden cards, and tries its likeliest moves in each guess.

space-dominoes arena examples/search_bot.py:SearchBot tips --deals 100
"""

import random

from space_dominoes import bots

CANDIDATES, MARGIN = 3, 1.0  # the most moves to try, and how many points behind the best they may seem
WORLDS, PLAYOUTS = 20, 64


class SearchBot:
    def choose(self, view):
        values = bots.evaluate(view)  # best first
        best = max(values.values())
        candidates = [move for move in values if values[move] >= best - MARGIN][:CANDIDATES]
        if len(candidates) == 1:
            return candidates[0]

        points = dict.fromkeys(candidates, 0.0)
        for _ in range(WORLDS):
            seed = random.getrandbits(64)  # the arena seeds `random`, so its results can be repeated
            world = view.sample(seed)
            for move in candidates:  # the same world and seed for each, so that luck cancels out
                endings = bots.playouts(world.play(move), PLAYOUTS, seed)
                points[move] += endings[:, view.seat].mean()
        return max(candidates, key=points.get)
