"""Runs the tables and the coach for either host. Private."""
