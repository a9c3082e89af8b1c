"""A tournament as a pure state machine, on top of ordinary tables. Private."""
