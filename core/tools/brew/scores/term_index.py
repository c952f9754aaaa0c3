"""An inverted index leads from terms to the cards that have them, and weighs rarer terms more."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Positions = NDArray[np.integer]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

MIN_CARDS = 2  # A term on one card links it to no other.
RARITY_SCALE = 8  # Dividing by this puts rarities between 0 and about 1.


@dataclass(frozen=True)
class Occurrences:
    """This lists terms as they occur on cards: the nth is `vocabulary[terms[n]]`, on the card at `cards[n]`.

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


class Marks(NamedTuple):
    """This is a sparse table of flags: row n marks the columns from `columns[starts[n]]` up to the next row's."""

    starts: Positions
    columns: Positions

    def of_row(self, row: int) -> Positions:
        return self.columns[self.starts[row] : self.starts[row + 1]]


@dataclass(init=False, eq=False)
class TermIndex:
    """This indexes the terms of one kind, such as tags. A term's rarity is its inverse document frequency.

    A term that the index lacks counts as being on no card.
    """

    terms: list[str]
    by_term: Marks  # It ends with an empty row, for unknown terms.
    by_card: Marks
    rarity: Floats
    norms: Floats  # The length of each card's vector of rarities.

    def __init__(self, occurrences: Occurrences, pool_size: int) -> None:
        from scipy.sparse import csr_array  # Slow to import, and an index that was kept does without it.

        present = np.ones(len(occurrences.terms), dtype=bool)
        shape = (len(occurrences.vocabulary), pool_size)
        matrix = csr_array((present, (occurrences.terms, occurrences.cards)), shape=shape)
        card_counts = np.diff(matrix.indptr)
        kept = np.flatnonzero(card_counts >= MIN_CARDS)
        self.terms = [occurrences.vocabulary[number] for number in kept.tolist()]
        by_term = matrix[kept]
        by_card = by_term.T.tocsr()
        self.by_term = Marks(np.append(by_term.indptr, by_term.indptr[-1]), by_term.indices)
        self.by_card = Marks(by_card.indptr, by_card.indices)
        self.rarity = (np.log((pool_size + 1) / card_counts[kept]) / RARITY_SCALE).astype(np.float32)
        self.norms = np.sqrt(np.asarray(by_card @ self.rarity**2))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.terms)}

    def terms_of(self, positions: Sequence[int]) -> list[str]:
        """Return the terms that any of these cards has."""
        rows = {row for position in positions for row in self.by_card.of_row(position).tolist()}
        return [self.terms[row] for row in sorted(rows)]

    def incidence(self, terms: Sequence[str]) -> "csr_array[np.bool_]":
        """Return a matrix with a row for each of these terms, which marks the cards that have it."""
        from scipy.sparse import csr_array

        (starts, columns), empty_row = self.by_term, len(self.terms)
        marks, shape = np.ones(len(columns), np.bool_), (empty_row + 1, len(self.norms))
        matrix: csr_array[np.bool_] = csr_array((marks, columns, starts), shape=shape)
        return matrix[[self._rows.get(term, empty_row) for term in terms]]

    def similarity(self, terms: Sequence[str]) -> Floats:
        """Return the cosine of each card's terms with these, damped for cards that have few."""
        rows = self._rows_of(terms)
        squares = self.rarity[rows] ** 2
        cosines: Floats = self._weighted_sum(rows, squares) / (self.norms * np.sqrt(squares.sum()) + 0.1)
        return cosines

    def likeness(self, positions: Sequence[int]) -> Floats:
        """Return the cosine of each card's terms with those that these cards share, each counted by how often."""
        marked = [row for position in positions for row in self.by_card.of_row(position).tolist()]
        rows, counts = np.unique(np.array(marked, np.int32), return_counts=True)
        rows, repeats = rows[counts > 1], counts[counts > 1].astype(np.float32) - 1
        weights = repeats * self.rarity[rows]
        products = self._weighted_sum(rows.tolist(), weights * self.rarity[rows])
        lengths = (self.norms + np.float32(0.1)) * (np.linalg.norm(weights) + np.float32(1))
        return (products / lengths).astype(np.float32, copy=False)

    def rarest_shared(self, terms: Sequence[str]) -> Floats:
        """Return for each card the rarity of the rarest of these terms that it has, or 0 if it has none."""
        rarest = np.zeros_like(self.norms)
        for row in sorted(self._rows_of(terms), key=lambda row: self.rarity[row]):
            rarest[self.by_term.of_row(row)] = self.rarity[row]
        return rarest

    def _rows_of(self, terms: Sequence[str]) -> list[int]:
        return [self._rows[term] for term in terms if term in self._rows]

    def _weighted_sum(self, rows: Sequence[int], weights: Floats) -> Floats:
        """Return for each card the sum of the weights of those rows that mark it."""
        sums = np.zeros_like(self.norms)
        for row, weight in zip(rows, weights, strict=True):
            np.add.at(sums, self.by_term.of_row(row), weight)
        return sums
