"""From solved decks to the result, which is plain data, and from the result to the report."""
