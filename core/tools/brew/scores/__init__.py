"""This package estimates how likely a commander's players are to run each card, by a network and any corpus.

Start at `predict.py`. The network is fitted by `training/`, which is not shipped.
"""
