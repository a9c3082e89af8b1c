"""Learning the bots' weights by self-play. Private."""
