"""This package gives decks the names that players use: a user's own, the lists' own, well-known ones, or made-up ones."""
