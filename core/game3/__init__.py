"""Matchup grids: which deck to play, what to ban, and which decks to bring."""
