"""This package says what a field of decks is: which lists are alike, their archetypes, and how those fared."""
