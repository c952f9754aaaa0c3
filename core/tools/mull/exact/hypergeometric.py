"""This module gives the odds of drawing cards without replacement.

Cards that need not be told apart form a group. Some cards are then a multiset: a row of counts, one for each group.
"""

from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from core import limits
from core.tools.mull.game.rules import LAST_TURN

Counts = NDArray[np.int64]
Floats = NDArray[np.float64]

# CHOOSE[n, k] is the binomial coefficient, for any number of cards that a deck holds and that a game draws.
CHOOSE = np.array([[comb(n, k) for k in range(LAST_TURN + 2)] for n in range(limits.MULLIGAN_DECK_CARDS + 1)], float)


@lru_cache(maxsize=64)
def multisets(size: int, groups: int) -> Counts:
    """Return every way to hold so many cards from so many groups, always in the same order."""
    picks = np.array(list(combinations_with_replacement(range(groups), size)), dtype=np.int64)
    rows: Counts = (picks[:, :, None] == np.arange(groups)).sum(axis=1)
    rows.flags.writeable = False
    return rows


def multiset_chances(rows: Counts, deck: Counts) -> Floats:
    """Return the chance of being dealt each of these multisets, which must all be of one size."""
    chances: Floats = CHOOSE[deck, rows].prod(axis=1) / CHOOSE[deck.sum(), rows[0].sum()]
    return chances


def hit_chances(hits: int, cards: int, draws: int) -> list[float]:
    """Return the chances of drawing exactly 0, 1, 2 and so on of the hits among the cards."""
    draws = min(draws, cards)
    return [comb(hits, found) * comb(cards - hits, draws - found) / comb(cards, draws) for found in range(draws + 1)]


def chance_of_at_least(wanted: int, hits: int, cards: int, draws: int) -> float:
    """Return the chance of drawing at least `wanted` of the hits among the cards."""
    if wanted <= 0:
        return 1.0
    return min(1.0, sum(hit_chances(hits, cards, draws)[wanted:], 0.0))
