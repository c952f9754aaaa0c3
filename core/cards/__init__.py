"""This package holds the card pool: it imports the facts about cards, and finds cards by name."""
