"""This package defines decks, hands, goals, mana and the mulligan rules. No odds are worked out here."""
