"""One round as a PettingZoo AEC environment. The reward is the round's points."""

import random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from space_dominoes import Round, Rules, SpaceDominoesError, View
from space_dominoes.envs import _text, encoding
from space_dominoes.rules.board import checked_players
from space_dominoes.rules.errors import quoted
from space_dominoes.rules.missing import needs_extra
from space_dominoes.rules.options import MAX_HAND_LIMIT

with needs_extra("pettingzoo"):
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from space_dominoes.envs import _spaces

__all__ = ["env", "raw_env"]

_RENDER_MODES = ["ansi", "human"]


def env(
    players: int = 2, hand_limit: int = MAX_HAND_LIMIT, render_mode: str | None = None, **house_rules: bool
) -> Any:
    """The environment, in PettingZoo's wrapper that checks the order of calls."""
    return OrderEnforcingWrapper(raw_env(players, hand_limit, render_mode, **house_rules))


class raw_env(AECEnv):  # type: ignore[misc]  # noqa: N801 - the name that PettingZoo's own games use
    """Agent `player_N` sits in seat N. An illegal action raises `IllegalMoveError` and changes nothing."""

    metadata: ClassVar = {
        "name": "space_dominoes_v0",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 2,
        hand_limit: int = MAX_HAND_LIMIT,
        render_mode: str | None = None,
        **house_rules: bool,
    ) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise SpaceDominoesError("render_mode", mode=quoted(render_mode), modes=", ".join(_RENDER_MODES))
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(checked_players(players))]
        self.observation_spaces = {agent: _spaces.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: _spaces.action_space() for agent in self.possible_agents}
        self._rules = Rules(hand_limit, **house_rules)
        self._seeds = random.Random()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `Round.deal` does for `seed`, which also decides later deals.

        The options `deck` and `dealer` set up this round.
        """
        options = options or {}
        players, dealer = len(self.possible_agents), options.get("dealer", 0)
        if "deck" in options:
            self._round = Round.from_deck(options["deck"], players, dealer, self._rules)
        else:
            deal = self._seeds.getrandbits(128) if seed is None else seed
            self._round = Round.deal(players, deal, dealer=dealer, rules=self._rules)
        if seed is not None:
            self._seeds.seed(f"after {seed}")
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._show_turn()

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._round = self._round.play(encoding.to_move(action, self._round))
        if result := self._round.result:
            self.rewards = dict(zip(self.agents, result.points, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._show_turn()

    def view(self, agent: str) -> View:
        """What `agent` may know, as a bot takes it."""
        return self._round.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        view = self.view(agent)
        return {"observation": encoding.observation(view), "action_mask": encoding.action_mask(view)}

    def render(self) -> str | None:
        """The selected agent's view: printed in the mode `human`, otherwise returned."""
        view = self.view(self.agent_selection)
        text = f"{_text.situation(view)}\n{_text.recall(view)}"
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this wherever there is a `render`."""

    def _show_turn(self) -> None:
        self.agent_selection = self.possible_agents[self._round.turn]
        if self.render_mode == "human":
            self.render()
