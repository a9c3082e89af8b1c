"""A club as a pure state machine, on top of ordinary tables: commands in, events out. Private."""
