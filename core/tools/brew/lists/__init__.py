"""Learn a deck with a sideboard from tournament lists: a score for each copy, its core, ranges and substitutes."""
