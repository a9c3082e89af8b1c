"""A table as a pure state machine: commands in, events out, and each seat's view. Private."""
