"""/dedup finds the fewest lists that stand for all the others."""
