"""This package holds the language of goals, and the plans of decks that mulligan for something other than mana."""
