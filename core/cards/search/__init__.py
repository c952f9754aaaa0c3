"""This package searches the pool in Scryfall's query language, in which the roles are written too. It needs numpy."""
