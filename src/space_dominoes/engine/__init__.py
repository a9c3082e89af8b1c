"""The game on bit masks, compiled by Numba: playouts, guesses at hidden cards and a solver. Private."""
