"""How likely a commander's players are to run each card: a network's estimate, refined by an operator's own decks.

Start at `predict.py`. The network is fitted by `training/`, which is not shipped.
"""
