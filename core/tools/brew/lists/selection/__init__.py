"""Read the lists, and select those of the one deck that the player asked for."""
