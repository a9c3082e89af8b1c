"""Live matches: seats, one command at a time, and the stored log of events. Private."""
