"""An inverted index from terms to the cards that have them, in which rarer terms weigh more."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

Positions = NDArray[np.integer]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

MIN_CARDS = 2  # A term on one card links it to no other.
RARITY_SCALE = 8  # Dividing by this puts rarities between 0 and about 1.


@dataclass(frozen=True)
class Occurrences:
    """A list of terms as they occur on cards: the nth is `vocabulary[terms[n]]`, on the card at `cards[n]`.

    A pool has a million words but few distinct ones, so work on spellings is done once, on the vocabulary.
    """

    vocabulary: Sequence[str]
    terms: Positions
    cards: Positions

    @classmethod
    def of(cls, terms_by_card: Iterable[Iterable[str]]) -> "Occurrences":
        """Number the terms of each card, keeping their order."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)  # A new term gets the next number.
        terms: list[int] = []
        ends = [0]
        for card_terms in terms_by_card:
            terms += map(numbers.__getitem__, card_terms)
            ends.append(len(terms))
        cards = np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends))
        return cls(list(numbers), np.array(terms, dtype=np.int32), cards)

    def matches(self, condition: Callable[[str], bool]) -> Mask:
        """Tell for each occurrence whether its term meets the condition."""
        return np.array([condition(term) for term in self.vocabulary], dtype=bool)[self.terms]

    def select(self, kept: Mask) -> "Occurrences":
        """Return only the occurrences that the mask marks."""
        return Occurrences(self.vocabulary, self.terms[kept], self.cards[kept])

    def respell(self, spell: Callable[[str], str]) -> "Occurrences":
        """Give every term a new spelling, merging those that end up the same."""
        spellings = Occurrences.of([map(spell, self.vocabulary)])
        return Occurrences(spellings.vocabulary, spellings.terms[self.terms], self.cards)


class TermIndex:
    """An index of the terms of one kind, such as tags. A term's rarity is its inverse document frequency.

    A term that the index lacks counts as being on no card.
    """

    def __init__(self, occurrences: Occurrences, pool_size: int) -> None:
        present = np.ones(len(occurrences.terms), dtype=bool)
        shape = (len(occurrences.vocabulary), pool_size)
        matrix = csr_array((present, (occurrences.terms, occurrences.cards)), shape=shape)
        card_counts = np.diff(matrix.indptr)
        kept = np.flatnonzero(card_counts >= MIN_CARDS)
        self.terms = [occurrences.vocabulary[number] for number in kept.tolist()]
        self._rows = {term: row for row, term in enumerate(self.terms)}
        # The matrix has a row for each term, then an empty one for unknown terms, and a column for each card.
        empty_row: csr_array[np.bool_] = csr_array((1, pool_size), dtype=bool)
        self._matrix: csr_array[np.bool_] = vstack([matrix[kept], empty_row], format="csr")
        self._by_card = matrix[kept].T.tocsr()
        self._rarity: Floats = (np.log((pool_size + 1) / card_counts[kept]) / RARITY_SCALE).astype(np.float32)
        squared_norms = np.asarray(self._by_card @ self._rarity**2)
        self.norms: Floats = np.sqrt(squared_norms)  # The length of each card's vector of rarities.

    def terms_of(self, positions: Sequence[int]) -> list[str]:
        """Return the terms that any of these cards has."""
        rows = {row for position in positions for row in _marked(self._by_card, position).tolist()}
        return [self.terms[row] for row in sorted(rows)]

    def incidence(self, terms: Sequence[str]) -> "csr_array[np.bool_]":
        """Return a matrix with a row for each of these terms, which marks the cards that have it."""
        empty_row = len(self.terms)
        return self._matrix[[self._rows.get(term, empty_row) for term in terms]]

    def similarity(self, terms: Sequence[str]) -> Floats:
        """Return the cosine of each card's terms with these, damped for cards that have few."""
        rows = self._rows_of(terms)
        squares = self._rarity[rows] ** 2
        cosines: Floats = (squares @ self._matrix[rows]) / (self.norms * np.sqrt(squares.sum()) + 0.1)
        return cosines

    def likeness(self, positions: Sequence[int]) -> Floats:
        """Return the cosine of each card's terms with those that these cards share, each counted by how often."""
        marked = [row for position in positions for row in _marked(self._by_card, position).tolist()]
        rows, counts = np.unique(np.array(marked, np.int32), return_counts=True)
        rows, repeats = rows[counts > 1], counts[counts > 1].astype(np.float32) - 1
        weights = repeats * self._rarity[rows]
        cosines: Floats = (weights * self._rarity[rows]) @ self._matrix[rows]
        return cosines / ((self.norms + np.float32(0.1)) * (np.linalg.norm(weights) + np.float32(1)))

    def rarest_shared(self, terms: Sequence[str]) -> Floats:
        """Return for each card the rarity of the rarest of these terms that it has, or 0 if it has none."""
        rarest = np.zeros_like(self.norms)
        for row in sorted(self._rows_of(terms), key=lambda row: self._rarity[row]):
            rarest[_marked(self._matrix, row)] = self._rarity[row]
        return rarest

    def _rows_of(self, terms: Sequence[str]) -> list[int]:
        return [self._rows[term] for term in terms if term in self._rows]


def _marked(matrix: "csr_array[np.bool_]", row: int) -> Positions:
    """Return the columns that a row marks. This is much quicker than indexing the matrix, row after row."""
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
