"""A match as text, and a round as a link's code. Private."""
