"""This package holds a reader for each form in which people keep lists. Every reader fills a DecklistBuilder."""
