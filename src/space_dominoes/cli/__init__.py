"""Private: the `space-dominoes` command. Each module parses, calls and prints."""
