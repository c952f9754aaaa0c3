"""This package is /saved: keeping decks, collections and grids, and exporting or erasing a user's data."""
