"""`expert` with the nets that were trained to beat it, as a contestant for the arena.

space-dominoes train response-two response-many
space-dominoes arena benchmarks/best_response.py:Response expert
"""

from functools import cache
from pathlib import Path

from space_dominoes import View
from space_dominoes.bots._learned import ExpertBot
from space_dominoes.search.judge import Judge, new_judge
from space_dominoes.search.weights import read_net

trained = cache(read_net)


class Response(ExpertBot):
    def _judge(self, view: View) -> Judge:
        return new_judge(trained(Path("weights", f"response-{'two' if view.players == 2 else 'many'}.npz")))
