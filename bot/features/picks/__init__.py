"""This package is /pick, in which two players choose decks blind and see them revealed together."""
