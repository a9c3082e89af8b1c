"""`master`'s nets and those that were trained to beat them, as contestants that play as `expert` does.

space-dominoes train response-two response-many
space-dominoes arena benchmarks/best_response.py:Response benchmarks/best_response.py:Net
"""

from functools import cache
from pathlib import Path

from space_dominoes import View
from space_dominoes.bots._learned import ExpertBot
from space_dominoes.search.judge import Judge, new_judge
from space_dominoes.search.weights import read_net, shipped_net

trained = cache(read_net)


class Net(ExpertBot):
    def _judge(self, view: View) -> Judge:
        return new_judge(shipped_net("master", view.players))


class Response(ExpertBot):
    def _judge(self, view: View) -> Judge:
        return new_judge(trained(Path("weights", f"response-{'two' if view.players == 2 else 'many'}.npz")))
