"""This module turns lists into a sparse matrix with a column for each copy of a card.

The third Opt has a column of its own, so the cards that two lists share are the dot product of their rows.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Copies: TypeAlias = "csr_array[np.int16]"


def copies_of(decks: Iterable[Mapping[str, int]]) -> Copies:
    """Return a 0/1 matrix with a row for each deck, and a column for each copy of a card, commonest first."""
    from scipy.sparse import csr_array  # Slow to import, and a Commander brew does without it.

    card_numbers: defaultdict[str, int] = defaultdict(count().__next__)
    held: list[int] = []
    counts: list[int] = []
    sizes = [0]
    for deck in decks:
        held += map(card_numbers.__getitem__, deck)
        counts += deck.values()
        sizes.append(sum(deck.values()))
    cards, copies = np.array(held, np.int32), np.array(counts, np.int32)

    most_copies = np.zeros(len(card_numbers), np.int32)
    np.maximum.at(most_copies, cards, copies)
    first_column = np.cumsum(most_copies, dtype=np.int32) - most_copies
    first_entry = np.cumsum(copies, dtype=np.int32) - copies
    columns = np.repeat(first_column[cards] - first_entry, copies)
    columns += np.arange(len(columns), dtype=np.int32)

    commonest_first = np.argsort(-np.bincount(columns), kind="stable")
    rank = np.argsort(commonest_first).astype(np.int32)
    entries = np.ones(len(columns), np.int16), rank[columns], np.cumsum(sizes, dtype=np.int32)
    return csr_array(entries, shape=(len(sizes) - 1, max(1, len(rank))))
