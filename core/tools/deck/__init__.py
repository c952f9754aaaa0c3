"""/deck reads lists and checks them: legality, and for Commander the bracket and combos."""
