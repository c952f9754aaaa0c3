"""/deck: how a list was read."""
