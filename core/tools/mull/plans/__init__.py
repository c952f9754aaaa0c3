"""The language of goals, and the plans, written in it, of decks that mulligan for something other than mana."""
