"""Plays one game with no opponent, by the one policy that both a keep and a mulligan are judged by.

`table` holds the state, `resolve` applies effects, and `goldfish`, `offers`, `lands` and `wants` make the choices.
Only `table` and `resolve` touch the order of the library, so no choice can depend on a card that is not yet seen.
"""
