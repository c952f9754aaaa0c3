"""Choose the terms that get a vector of their own."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from core.tools.brew.scores.card_features import CardFeatures

MIN_CARDS_WITH_TERM = 12  # So that no term stands for one card.
KIND_WEIGHTS = {"phrase": 1 / 3}  # Phrases are many and say less.


def commonest_terms(
    cards: CardFeatures, positions: Sequence[int], count: int, left_out: Sequence[str] = ()
) -> dict[str, list[str]]:
    """Return by kind the terms that these cards have most often. A card listed n times counts as the root of n."""
    card_weights = np.sqrt(np.bincount(positions, minlength=len(cards.pool.cards)))
    usage: dict[tuple[str, str], float] = {}
    for kind, index in cards.indexes.items():
        if kind in left_out:
            continue
        incidence = index.incidence(index.terms)
        totals = KIND_WEIGHTS.get(kind, 1) * (incidence @ card_weights)
        for row in np.flatnonzero(incidence.sum(axis=1) >= MIN_CARDS_WITH_TERM):
            usage[kind, index.terms[row]] = totals[row]
    commonest = sorted(usage, key=lambda key: usage[key], reverse=True)[:count]
    by_kind = defaultdict(list)
    for kind, term in sorted(commonest):
        by_kind[kind].append(term)
    return dict(by_kind)
