"""Drawing without replacement. A handful of cards is a row of counts, one for each kind of card."""

from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from core import limits

Counts = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

LAST_TURN = 20
# CHOOSE[n, k], for any number of cards that a deck holds and that a game draws.
CHOOSE = np.array([[comb(n, k) for k in range(LAST_TURN + 2)] for n in range(limits.MULLIGAN_DECK_CARDS + 1)], float)


@lru_cache(maxsize=64)
def handfuls(size: int, kinds: int) -> Counts:
    """Every way to hold that many cards, always in the same order."""
    picks = np.array(list(combinations_with_replacement(range(kinds), size)), dtype=np.int64)
    rows: Counts = (picks[:, :, None] == np.arange(kinds)).sum(axis=1)
    rows.flags.writeable = False
    return rows


def chance_of(rows: Counts, deck: Counts) -> Floats:
    """The chance of being dealt each of these handfuls, which are all of one size."""
    chances: Floats = CHOOSE[deck, rows].prod(axis=1) / CHOOSE[deck.sum(), rows[0].sum()]
    return chances


def hits_drawn(hits: int, cards: int, draws: int) -> list[float]:
    """The chance of 0, 1, 2 and so on hits, in that many draws or in the whole library if it is smaller."""
    draws = min(draws, cards)
    return [comb(hits, found) * comb(cards - hits, draws - found) / comb(cards, draws) for found in range(draws + 1)]


def at_least(wanted: int, hits: int, cards: int, draws: int) -> float:
    return 1.0 if wanted <= 0 else min(1.0, sum(hits_drawn(hits, cards, draws)[wanted:], 0.0))
