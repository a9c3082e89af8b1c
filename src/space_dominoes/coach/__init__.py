"""Private: explains games. Hints, reviews, puzzles and the measurements behind the strategy guide."""
