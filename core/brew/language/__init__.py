"""The rule language: from text to sets of cards and bounds on them."""
