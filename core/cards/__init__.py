"""The card pool: facts about cards, and finding them by name."""
