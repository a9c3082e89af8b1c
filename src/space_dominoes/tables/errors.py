"""Why a table, or the service around it, said no."""

from space_dominoes import SpaceDominoesError


class RefusalError(SpaceDominoesError):
    """A request that is not granted, for a reason other than the rules of the game."""


class DamagedError(RefusalError):
    """A table's stored events do not add up."""
