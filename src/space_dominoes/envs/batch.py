"""Thousands of rounds stepped in one call, as a Gymnasium vector environment on the compiled engine."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from space_dominoes import IllegalMoveError, Rules, SpaceDominoesError, bots
from space_dominoes.engine.conversion import reading_of
from space_dominoes.engine.random import new_stream
from space_dominoes.engine.state import OVER, STATE_SIZE, TURN
from space_dominoes.envs import _stepping, encoding
from space_dominoes.envs._opponents import Opponents, opponents_of
from space_dominoes.envs._stepping import AGENT, ANY_DEALER, Batch, Words
from space_dominoes.rules.board import checked_players, checked_seat
from space_dominoes.rules.errors import whole_number
from space_dominoes.rules.missing import needs_extra
from space_dominoes.rules.options import MAX_HAND_LIMIT, packed
from space_dominoes.rules.round import checked_deck

with needs_extra("gymnasium"):
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

    from space_dominoes.envs import _spaces

__all__ = ["BatchEnv"]

_MAX_ROUNDS = 2**20

_Observations = dict[str, NDArray[np.int8]]
_Info = dict[str, Any]


class BatchEnv(VectorEnv[_Observations, ArrayLike, NDArray[Any]]):
    """Each observation is that of `info["seat"]`: in self-play the seat on turn, and else always seat 0.

    With an `opponent`, which is a level, the other seats' moves are made inside `reset` and `step`.

    A reward goes to the seat that took the action; `info["points"]` has every seat's. The step after a
    round's last ignores its action and deals again. Every array that it returns is new.
    """

    def __init__(
        self,
        num_envs: int,
        players: int = 2,
        hand_limit: int = MAX_HAND_LIMIT,
        opponent: str | None = None,
        **house_rules: bool,
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, _MAX_ROUNDS)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_observation_space = _spaces.observation_space()
        self.single_action_space = _spaces.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._players, self._rules = checked_players(players), packed(Rules(hand_limit, **house_rules))
        self._level = None if opponent is None else bots.check_name(opponent)
        self._opponents: Opponents | None = None
        self._dealer = 0 if opponent is None else ANY_DEALER
        states = np.zeros((self.num_envs, STATE_SIZE), np.int64)
        self._batch = Batch(states, np.zeros(self.num_envs, np.int64), new_stream(0))
        self._seats = np.full(self.num_envs, AGENT, np.int64)
        self._over: NDArray[np.bool_] | None = None

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Observations, _Info]:
        """Deal every round. The options `decks` and `dealer` set up these first rounds."""
        super().reset(seed=seed)
        options, every = options or {}, np.arange(self.num_envs, dtype=np.int64)
        dealer = checked_seat("dealer", options.get("dealer", 0), self._players)
        decks = self._readings(options["decks"]) if "decks" in options else None
        self._batch.stream[:] = new_stream(int(self.np_random.integers(2**63)))
        if self._level:
            self._opponents = opponents_of(self._level, int(self.np_random.integers(2**32)))
        if decks is None:
            self._deal(every, dealer if "dealer" in options else self._dealer)
        else:
            _stepping.set_up_all(self._batch, decks, self._players, dealer, self._rules)
            self._deal(self._lost_at_once(every), dealer)
        self._over = np.zeros(self.num_envs, bool)
        return self._observe(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Observations, NDArray[Any], NDArray[Any], NDArray[Any], _Info]:
        """One action in each round. If any is illegal, it raises `IllegalMoveError` and steps none."""
        if self._over is None:
            raise SpaceDominoesError("not_reset")
        numbers, playing = self._checked(actions), np.flatnonzero(~self._over)
        _stepping.play_each(self._batch, playing, numbers)
        if self._opponents:
            self._opponents.answer(self._batch, playing, numbers)
        self._deal(np.flatnonzero(self._over), self._dealer)
        over = self._over = self._batch.states[:, OVER].astype(bool)
        ended, rewards = np.flatnonzero(over), np.zeros(self.num_envs, np.float32)
        points = np.zeros((self.num_envs, self._players), np.float32)
        _stepping.score_each(self._batch.states, ended, points)
        rewards[ended] = points[ended, self._seats[ended]]
        seen = self._observe()
        info = self._info() | {"points": points, "_points": over.copy()}
        return seen, rewards, over.copy(), np.zeros(self.num_envs, bool), info

    def _deal(self, which: Words, dealer: int) -> None:
        while len(which):
            _stepping.deal_each(self._batch, which, self._players, dealer, self._rules)
            which = self._lost_at_once(which)

    def _lost_at_once(self, dealt: Words) -> Words:
        """Let the opponents open. A round that ends before the agent's first turn cannot be an episode."""
        if self._opponents:
            self._opponents.open(self._batch, dealt)
        return np.extract(self._batch.states[dealt, OVER], dealt)

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise IllegalMoveError("not_a_batch", count=self.num_envs, shape=given.shape, dtype=given.dtype)
        numbers = given.astype(np.int64)
        if (index := _stepping.first_illegal(self._batch.states, numbers)) >= 0:
            legal = np.flatnonzero(self._observe()["action_mask"][index]).tolist()
            raise IllegalMoveError("illegal_in_batch", action=given[index], index=index, legal=legal)
        return numbers

    def _readings(self, decks: Iterable[Iterable[str]]) -> NDArray[np.int64]:
        readings = [[reading_of(card) for card in checked_deck(deck)] for deck in decks]
        if len(readings) != self.num_envs:
            raise SpaceDominoesError("one_deck_each", count=self.num_envs)
        return np.array(readings, np.int64)

    def _observe(self) -> _Observations:
        observations = np.zeros((self.num_envs, encoding.SIZE), np.int8)
        masks = np.zeros((self.num_envs, encoding.ACTIONS), np.int8)
        if not self._opponents:
            self._seats = self._batch.states[:, TURN].copy()
        _stepping.observe_all(self._batch, self._seats, observations, masks)
        return {"observation": observations, "action_mask": masks}

    def _info(self) -> _Info:
        """Gymnasium pairs each key of an info with a mask of the rounds that have it."""
        return {"seat": self._seats.copy(), "_seat": np.ones(self.num_envs, bool)}
