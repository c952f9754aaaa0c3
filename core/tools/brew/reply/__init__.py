"""This package turns solved decks into the result, which is plain data, and the result into the report."""
