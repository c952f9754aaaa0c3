"""Lists as sets of copies. With the third Opt a thing of its own, what two lists share is an intersection."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]


@dataclass(frozen=True)
class Rows:
    """Rows of numbers of any length, end to end."""

    values: Ints
    lengths: Ints
    starts: Ints

    @classmethod
    def of(cls, values: Ints, lengths: NDArray[np.integer]) -> "Rows":
        return cls(values, lengths.astype(np.int32), (np.cumsum(lengths) - lengths).astype(np.int32))

    def __len__(self) -> int:
        return len(self.lengths)

    def row(self, at: int) -> Ints:
        return self.values[self.starts[at] : self.starts[at] + self.lengths[at]]

    def take(self, rows: NDArray[np.integer]) -> "Rows":
        return Rows.of(self.values[_ranges(self.starts[rows], self.lengths[rows])], self.lengths[rows])

    def owners(self) -> Ints:
        """The row of each value."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def transposed(self) -> "Rows":
        """For each value, the rows that hold it."""
        return Rows.of(self.owners()[np.argsort(self.values, kind="stable")], np.bincount(self.values))


def copies_of(decks: Iterable[Mapping[str, int]]) -> Rows:
    """Each deck's copies, numbered from the one that most decks have to the rarest."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    held: list[int] = []
    counts: list[int] = []
    sizes: list[int] = []
    for deck in decks:
        held += map(numbers.__getitem__, deck)
        counts += deck.values()
        sizes.append(sum(deck.values()))
    cards, copies = np.array(held, np.int32), np.array(counts, np.int32)
    most = np.zeros(len(numbers), np.int32)
    np.maximum.at(most, cards, copies)
    values = _ranges((np.cumsum(most) - most)[cards], copies)
    rarity = np.argsort(np.argsort(-np.bincount(values), kind="stable")).astype(np.int32)
    return Rows.of(rarity[values], np.array(sizes))


def _ranges(starts: NDArray[np.integer], lengths: Ints) -> Ints:
    """range(start, start + length) for each pair, end to end."""
    values = np.repeat((starts - (np.cumsum(lengths) - lengths)).astype(np.int32), lengths)
    values += np.arange(len(values), dtype=np.int32)
    return values
