"""`master` with the net for the rule sheet's game, whatever the rules, as a contestant.

space-dominoes arena master benchmarks/usual_net.py:UsualNet --no-draw-by-choice
"""

from space_dominoes import View
from space_dominoes.bots._learned import MasterBot
from space_dominoes.search.judge import Judge, new_judge
from space_dominoes.search.weights import shipped_net


class UsualNet(MasterBot):
    def _judge(self, view: View) -> Judge:
        return new_judge(shipped_net("master", view.players))
