"""Scryfall's query language over the card pool, and the roles that are written in it. It needs numpy."""
