"""Importing this registers one round with OpenSpiel, as `python_space_dominoes`. Returns are its points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np

from space_dominoes import DECK, Card, Move, SpaceDominoesError, View
from space_dominoes.bots.baselines import choices, view_seed
from space_dominoes.envs import encoding
from space_dominoes.envs._chance import OpenRound
from space_dominoes.envs._observer import Observer, longest_round
from space_dominoes.rules.board import MAX_PLAYERS, MIN_PLAYERS, checked_players, checked_seat
from space_dominoes.rules.errors import whole_number
from space_dominoes.rules.missing import needs_extra
from space_dominoes.rules.options import MAX_HAND_LIMIT, STANDARD, options_of, rules_in
from space_dominoes.rules.sampling import sample_deck

with needs_extra("openspiel"):
    import pyspiel
    from open_spiel.python.algorithms import ismcts, mcts

__all__ = ["ISMCTS"]

_NAME = "python_space_dominoes"
_DEFAULTS: dict[str, Any] = {"players": 2, "dealer": 0, **options_of(STANDARD)}
_MOST_DOTS = sum(sorted(card.dots for card in DECK)[-MAX_HAND_LIMIT:])
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)

_TYPE = pyspiel.GameType(
    short_name=_NAME,
    long_name="Python Space Dominoes",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _DEFAULTS | (params or {})
        players = checked_players(params["players"])
        dealer = checked_seat("dealer", params["dealer"], players)
        self.start = OpenRound(players, dealer, rules_in(params))
        stake = (players - 1) * _MOST_DOTS
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.ACTIONS,
            max_chance_outcomes=len(DECK),
            num_players=players,
            min_utility=-stake,
            max_utility=stake,
            utility_sum=0,
            max_game_length=longest_round(players),
        )
        super().__init__(_TYPE, info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.get_parameters(),)  # unlike OpenSpiel's own, this imports the game where it lands

    def new_initial_state(self) -> _State:
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(DECK)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SpaceDominoesError("observer_kind")
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return Observer(self.num_players(), kind.perfect_recall, private)


class _State(pyspiel.State):  # type: ignore[misc]
    """A chance outcome is a card's place in `DECK`. There is one for each card dealt or taken."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.open_round = game.start

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (self.get_game(), self.history())

    def __str__(self) -> str:
        moves = self.open_round.round.history if self.open_round.round else ()
        outcomes = [DECK[step.action] for step in self.full_history() if step.player == _CHANCE]
        return " ".join([*outcomes, *(move for _, move in moves), self.open_round.waiting or ""]).strip()

    def view(self, player: int) -> View:
        """What `player` may know, as a bot takes it. A move that still waits for its card is not in it."""
        if self.open_round.round is None:
            raise SpaceDominoesError("not_dealt")
        return self.open_round.round.view(player)

    def current_player(self) -> int:
        round = self.open_round.round
        if round is None or self.open_round.waiting:
            return _CHANCE
        return _TERMINAL if round.over else round.turn

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def returns(self) -> list[float]:
        result = self.open_round.round.result if self.open_round.round else None
        return [float(points) for points in result.points] if result else [0.0] * self.open_round.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = self.open_round.undecided
        return [(DECK.index(card), 1 / len(cards)) for card in cards]

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> _State:
        """A state that `player_id` cannot tell from this one, built from that player's view alone."""
        random, game = Random(probability_sampler()), self.get_game()
        if self.open_round.round is None:
            return _replay(game, random.sample(range(len(DECK)), len(self.open_round.dealt)))
        waiting = self.open_round.waiting
        view = self.view(player_id)
        return _state_from(game, view, sample_deck(view, random, waiting), waiting)

    def _legal_actions(self, player: int) -> list[int]:
        assert self.open_round.round
        return sorted(map(encoding.to_action, self.open_round.round.legal_moves()))

    def _apply_action(self, action: int) -> None:
        if self.open_round.needs_card:
            self.open_round = self.open_round.with_card(_card(action))
        else:
            self.open_round = self.open_round.with_move(self._move(action))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return str(_card(action))
        return str(self._move(action)) if self.open_round.round else f"action {action}"

    def _move(self, action: int) -> Move:
        assert self.open_round.round
        return encoding.to_move(action, self.open_round.round)


def _card(outcome: int) -> Card:
    return DECK[whole_number("outcome", outcome, 0, len(DECK) - 1)]


def _replay(game: _Game, actions: Sequence[int]) -> _State:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def _state_from(game: _Game, view: View, deck: Sequence[Card], waiting: Move | None = None) -> _State:
    """The state that the view's moves lead to from `deck`."""
    state, cards = game.new_initial_state(), iter(deck)
    for move in [*(move for _, move in view.history), waiting]:
        while state.open_round.needs_card:
            state.apply_action(DECK.index(next(cards)))
        if move:
            state.apply_action(encoding.to_action(move))
    return state


class ISMCTS:
    """OpenSpiel's own information-set tree search, with random rollouts, as a bot for the arena."""

    def __init__(self, seed: int = 0, simulations: int = 100, exploration: float = 20.0) -> None:
        self._seed, self._simulations, self._exploration = seed, simulations, exploration

    def choose(self, view: View) -> Move:
        if len(legal := choices(view)) == 1:
            return legal[0]
        random = Random(view_seed(self._seed, view))
        numbers = np.random.RandomState(random.getrandbits(32))
        game = _Game({"players": view.players, "dealer": view.dealer, **options_of(view.rules)})
        rollouts = mcts.RandomRolloutEvaluator(random_state=numbers)
        search = ismcts.ISMCTSBot(game, rollouts, self._exploration, self._simulations, random_state=numbers)
        # The search's own sampler cannot be seeded.
        search.set_resampler(lambda state, player: state.resample_from_infostate(player, random.random))
        return encoding.to_move(search.step(_state_from(game, view, sample_deck(view, random))), view)


pyspiel.register_game(_TYPE, _Game)
