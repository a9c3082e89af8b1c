"""Contestants that the arena's tests enter as `contestants.py:Class`."""

import os
import random
import sys
import time


class Careless:
    """Uses every kind of state and randomness that the arena promises to tame, and prints."""

    def __init__(self):
        self.moves = 0

    def choose(self, view):
        print("thinking")
        self.moves += 1
        legal = list(set(view.legal_moves()))
        return legal[(self.moves + random.randrange(3)) % len(legal)]


class Raises:
    def choose(self, view):
        return 1 / 0


class Exits:
    def choose(self, view):
        os._exit(3)


class Passes:
    def choose(self, view):
        return "pass"


class Forgets:
    def choose(self, view):
        view.legal_moves()


class Hangs:
    def choose(self, view):
        if len(view.history) > 1:
            sys.stderr.write(f"{os.getpid()}\n")  # in one piece, since two bots share the pipe
            time.sleep(1000)
        return view.legal_moves()[0]


class FailsInAMatch:
    def choose(self, view):
        assert view.scores is None, f"playing to {view.target}"
        return view.legal_moves()[0]


class FailsLate:
    def choose(self, view):
        assert len(view.history) < 9, f"at move {len(view.history)} with {' '.join(view.hand)}"
        return view.legal_moves()[0]


class Compiles:
    """Its second move spends longer in Numba's compiler than a move may take."""

    moves = 0

    def choose(self, view):
        from numba import extending, njit

        def slow(): ...

        Compiles.moves += 1
        if Compiles.moves == 2:
            extending.overload(slow)(lambda: time.sleep(1.5) or (lambda: 0))
            njit(lambda: slow())()
        return view.legal_moves()[0]
