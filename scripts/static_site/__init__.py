"""Builds the static site. `./site FOLDER` runs it."""
