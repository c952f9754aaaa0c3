"""This package names decks as players do: by a user's rules, the lists' own names, a table, or their cards."""
