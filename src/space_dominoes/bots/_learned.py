"""The bots that play by a net."""

import sys
from dataclasses import dataclass
from functools import cache

import numpy as np

from space_dominoes.bots._match import match_worth
from space_dominoes.bots._open_turn import searched_action
from space_dominoes.bots.baselines import choices, view_seed
from space_dominoes.engine.beliefs import Position
from space_dominoes.engine.conversion import ends_of, move_of, position_seen
from space_dominoes.engine.endgame import cards_left, is_open, new_solver
from space_dominoes.engine.random import new_stream
from space_dominoes.rules.match import Match
from space_dominoes.rules.move import DRAW, Move
from space_dominoes.rules.round import View
from space_dominoes.search.endplay import solved_turn
from space_dominoes.search.guesswork import guessed_turn, new_guesswork
from space_dominoes.search.judge import Judge, first_action, list_choices, new_judge, rate_turns, survey
from space_dominoes.search.tells import new_watcher, read_tells, trail_of
from space_dominoes.search.weights import shipped_net, tells_net

_SOLVED_CARDS = 18  # each card more makes solving about 2.4 times as long
_SOLVER_NODES, _SOLVER_TABLE_BITS = 500_000, 17
GUESSES_FOR_TWO, GUESSES_FOR_MANY = 20_000, 60_000  # in rated turns
_TURN_BUDGET = 1_000_000  # of the tree, between open hands
_REHEARSAL_SEED, _REHEARSAL_EFFORT = 1, 0.01
_COLLECTOR_HAND = 13
# Noise, in points, that leaves `skilled` halfway from `tips` to `expert`.
_BLUR_FOR_TWO, _BLUR_FOR_MANY = 0.3, 2.7


@dataclass(frozen=True)
class ExpertBot:
    """The net's favourite whole turn, and perfect play once two open hands are small enough to solve."""

    seed: int = 0
    effort: float = 1.0
    """The share of its usual budgets that a bot who searches spends."""

    def choose(self, view: View) -> Move:
        legal = choices(view)
        if len(legal) == 1:
            return legal[0]
        judge, position = self._judge(view), position_seen(view)
        turns = range(*list_choices(judge, position))
        if len(turns) == 1:
            return move_of(first_action(judge, position, turns[0]), *ends_of(view.ends))
        return move_of(self._choice(view, judge, position, turns), *ends_of(view.ends))

    def _choice(self, view: View, judge: Judge, position: Position, turns: range) -> int:
        """The next action, given the listed `turns`."""
        favourite = rate_turns(judge, position, survey(judge, position, view.turn), turns.start, turns.stop)
        return self._action(view, judge, position, turns, favourite)

    def _judge(self, view: View) -> Judge:
        return new_judge(shipped_net("expert", view.players))

    def _action(self, view: View, judge: Judge, position: Position, turns: range, favourite: int) -> int:
        """The next action, given the rated `turns` and the net's `favourite` among them."""
        if is_open(position) and cards_left(position) <= _SOLVED_CARDS:
            solver = new_solver(_SOLVER_TABLE_BITS, _SOLVER_NODES)
            favourite, _ = solved_turn(judge, solver, position, turns.start, turns.stop)
        return first_action(judge, position, favourite)


class SkilledBot(ExpertBot):
    """The expert's judgement, blurred. It never draws by choice and solves nothing."""

    def _action(self, view: View, judge: Judge, position: Position, turns: range, favourite: int) -> int:
        start = turns.start if view.linked else 1
        blur = _BLUR_FOR_TWO if view.players == 2 else _BLUR_FOR_MANY
        errors = np.random.default_rng(view_seed(self.seed, view)).normal(size=turns.stop - start)
        turn = start + int(np.argmax(judge.values[start : turns.stop] + blur * errors))
        return first_action(judge, position, turn)


class CloserBot(ExpertBot):
    """Plays small endgames perfectly, but draws by choice only to finish off the stock."""

    draws_from = 5  # cards in the stock

    def _action(self, view: View, judge: Judge, position: Position, turns: range, favourite: int) -> int:
        if view.stock_size <= self.draws_from:
            return super()._action(view, judge, position, turns, favourite)
        return first_action(judge, position, _best_without_drawing(view, judge, turns, favourite))


class CollectorBot(ExpertBot):
    """Draws a dozen cards or so to build one long run, but never works out an endgame."""

    def _action(self, view: View, judge: Judge, position: Position, turns: range, favourite: int) -> int:
        if len(view.hand) < _COLLECTOR_HAND:
            return first_action(judge, position, favourite)
        return first_action(judge, position, _best_without_drawing(view, judge, turns, favourite))


class LurkerBot(CloserBot):
    """Plays plainly until the stock runs low, and then draws a whole run from what is left."""

    draws_from = 10


def _best_without_drawing(view: View, judge: Judge, turns: range, favourite: int) -> int:
    """Before a link, turn 0 is the draw."""
    return favourite if view.linked else 1 + int(np.argmax(judge.values[1 : turns.stop]))


class MasterBot(ExpertBot):
    """Searches beyond its own turn, and plays to win the match."""

    def _judge(self, view: View) -> Judge:
        judge = new_judge(shipped_net("master", view.players, view.rules))
        if view.players == 2 and view.scores and view.target:
            judge.worth[:] = match_worth(
                view.target - view.scores[view.turn], view.target - view.scores[1 - view.turn]
            )
        return judge

    def _choice(self, view: View, judge: Judge, position: Position, turns: range) -> int:
        if is_open(position) and cards_left(position) > _SOLVED_CARDS:
            return searched_action(view, judge.worth, int(self.effort * _TURN_BUDGET))
        return super()._choice(view, judge, position, turns)

    def _action(self, view: View, judge: Judge, position: Position, turns: range, favourite: int) -> int:
        if is_open(position):
            return super()._action(view, judge, position, turns, favourite)
        deep, stream = new_judge(judge.net), new_stream(view_seed(self.seed, view))
        budget = int(self.effort * (GUESSES_FOR_TWO if view.players == 2 else GUESSES_FOR_MANY))
        guesswork = new_guesswork()
        guesswork.world[:] = position
        if view.players == 2:
            read_tells(new_watcher(tells_net()), guesswork.world, trail_of(view), view.turn)
        turn = guessed_turn(judge, deep, guesswork, position, stream, turns.start, turns.stop, budget)
        return first_action(judge, position, turn)


LEARNED: dict[str, type[ExpertBot]] = {
    "skilled": SkilledBot,
    "closer": CloserBot,
    "collector": CollectorBot,
    "lurker": LurkerBot,
    "expert": ExpertBot,
    "master": MasterBot,
}


@cache
def prepare(level: str) -> None:
    """Compile or load all the code that a level needs, so that no move has to wait for it.

    The bot is shown a round in which both players draw all they can, which passes through every phase.
    """
    bot, match = LEARNED[level](effort=_REHEARSAL_EFFORT), Match.start(dealer=0)
    round = match.deal(_REHEARSAL_SEED)
    while legal := round.legal_moves():
        bot.choose(round.view(round.turn, match))
        if sys.platform == "emscripten":  # a browser's kernels come compiled, so only the net had to load
            return
        round = round.play(DRAW if DRAW in legal else legal[0])
