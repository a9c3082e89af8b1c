"""The game for reinforcement-learning libraries: a module for each, and the `encoding` that they share."""
