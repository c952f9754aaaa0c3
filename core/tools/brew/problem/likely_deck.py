"""Foresee a deck from its scores, before any solving."""

import numpy as np

from core.cards.pool import Pool
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardSet
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.solver.program import Reals

LIKELY_SPELLS, LIKELY_LANDS = 64, 20


def likely_spells(pool: Pool, scores: Reals) -> CardSet:
    """Return the best scored spells, about as many as a deck holds."""
    return _best(pool, scores, "is:spell", LIKELY_SPELLS)


def likely_lands(pool: Pool, scores: Reals) -> CardSet:
    """Return the best scored lands, about as many as a deck holds besides its basics."""
    return _best(pool, scores, "role:land", LIKELY_LANDS)


def _best(pool: Pool, scores: Reals, query: str, count: int) -> CardSet:
    scored = np.flatnonzero(scores * built_in_reader(pool).cards(query).flags(len(scores)))
    return CardSet.of(scored[np.argsort(-scores[scored], kind="stable")[:count]].tolist())


def main_tribe(pool: Pool, likely: CardSet) -> str:
    """Return the creature type that the likely deck has most of."""
    words = [word for at in likely.positions() for word in pool.cards[at].front_type.split()]
    return max(card_index(pool).creature_types, key=words.count, default="Human")
