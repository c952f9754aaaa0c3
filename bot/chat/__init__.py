"""From an interaction to a Discord message."""
