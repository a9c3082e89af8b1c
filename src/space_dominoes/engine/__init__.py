"""The game on bit masks, compiled by Numba: playouts, sampling of hidden cards and the endgame solver."""
