"""Private: comparing bots on the same deals, and seating one at a live table."""
