"""Importing this registers `SpaceDominoes-v0` with Gymnasium: one seat against a bot, for one round."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from space_dominoes import DECK, Round, Rules, SpaceDominoesError, View, bots
from space_dominoes.envs import encoding
from space_dominoes.rules.board import checked_players
from space_dominoes.rules.errors import quoted
from space_dominoes.rules.missing import needs_extra
from space_dominoes.rules.options import MAX_HAND_LIMIT

with needs_extra("gymnasium"):
    import gymnasium

    from space_dominoes.envs import _spaces

__all__ = ["SeatEnv"]

_AGENT = 0
_ALL_DOTS = sum(card.dots for card in DECK)  # nobody pays another player this much
_MAX_STEPS = 500  # no round is this long, but an agent that ignores the mask could go on for ever

_Observation = NDArray[np.int8]
_Info = dict[str, Any]


class SeatEnv(gymnasium.Env[_Observation, np.int64]):
    """The agent has seat 0, and `opponent`, a level or any bot, makes the other seats' moves.

    Gymnasium's checkers ignore masks, so an illegal action cannot raise here. It changes nothing, costs more
    than any round can lose, and `info["illegal"]` says why.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012  (as Gymnasium declares it)

    def __init__(
        self,
        opponent: str | bots.Bot = "tips",
        players: int = 2,
        hand_limit: int = MAX_HAND_LIMIT,
        render_mode: str | None = None,
        **house_rules: bool,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise SpaceDominoesError("render_mode", mode=quoted(render_mode), modes="ansi")
        if isinstance(opponent, str) or not hasattr(opponent, "choose"):
            bots.check_name(opponent)  # type: ignore[arg-type]
        self.render_mode = render_mode
        self.observation_space = _spaces.table_space()
        self.action_space = _spaces.action_space()
        self._opponent, self._players = opponent, checked_players(players)
        self._rules = Rules(hand_limit, **house_rules)
        self._view: View | None = None

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Observation, _Info]:
        """Deal, with a random dealer, until the agent gets a turn: a first player may go out at once."""
        super().reset(seed=seed)
        while True:
            deal, dealer, bot_seed = self.np_random.integers([2**63 - 1, self._players, 2**32]).tolist()
            opponent = self._opponent
            self._bot = bots.load(opponent, bot_seed) if isinstance(opponent, str) else opponent
            self._go_on(Round.deal(self._players, deal, dealer=dealer, rules=self._rules))
            if not self._round.over:
                return encoding.observation(self.view()), self._info()

    def step(self, action: np.int64) -> tuple[_Observation, float, bool, bool, _Info]:
        move = encoding.to_move(action, self.view())
        if error := self.view().why_not(move):
            if self._round.over:
                raise error
            penalty = -float(_ALL_DOTS * (self._players - 1))
            return encoding.observation(self.view()), penalty, False, False, self._info(illegal=str(error))
        self._go_on(self._round.play(move))
        reward = result.points[_AGENT] if (result := self._round.result) else 0
        return encoding.observation(self.view()), float(reward), self._round.over, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action. This is the method that sb3-contrib looks for."""
        return encoding.action_mask(self.view()).astype(bool)

    def view(self) -> View:
        """What the agent may know, as a bot takes it."""
        if self._view is None:
            raise SpaceDominoesError("not_reset")
        return self._view

    def render(self) -> Any:
        return str(self.view()) if self.render_mode else None

    def _go_on(self, round: Round) -> None:
        while not round.over and round.turn != _AGENT:
            round = round.play(self._bot.choose(round.view(round.turn)))
        self._round, self._view = round, round.view(_AGENT)

    def _info(self, **more: str) -> _Info:
        return {"action_mask": encoding.action_mask(self.view()), **more}


gymnasium.register("SpaceDominoes-v0", f"{__name__}:SeatEnv", max_episode_steps=_MAX_STEPS)
