"""The game for reinforcement-learning libraries: see `encoding`, `pettingzoo`, `openspiel` and `batch`."""
