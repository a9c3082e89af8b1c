"""The game for reinforcement-learning libraries: a module for each, and the `encoding` that they share."""

from space_dominoes.rules.missing import needs_dependencies

with needs_dependencies():
    import numpy  # noqa: F401  (every module here needs it)
