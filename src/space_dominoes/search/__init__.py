"""The net, its features, and the searches that bots, coach and training share. Private."""
