"""Count what one deck's lists play in one board, each list by its weight."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.cards.search.card_set import CardSet
from core.tools.brew.lists.selection.list_tables import Board
from core.tools.brew.solver.program import Integers, Reals

ROUNDING = 1e-9


@dataclass(frozen=True)
class Tally:
    pool_size: int
    positions: list[int]  # The cards that any of the lists plays.
    copies: NDArray[np.int16]  # A row for each list, and a column for each of those cards.
    weights: Reals  # They add up to 1.

    @classmethod
    def of(cls, board: Board, rows: Integers, weights: Reals) -> "Tally":
        own = board[rows]
        positions = np.unique(own.indices)
        return cls(board.shape[1], positions.tolist(), own[:, positions].toarray(), weights[rows] / weights[rows].sum())

    @cached_property
    def cards(self) -> CardSet:
        return CardSet.of(self.positions)

    @cached_property
    def shares(self) -> dict[int, Reals]:
        """This gives, for each card, the share of the lists that play a first copy, a second, and so on."""
        return {
            at: self.weights @ (column[:, None] > np.arange(column.max()))
            for at, column in zip(self.positions, self.copies.T, strict=True)
        }

    def played_by(self, share: float) -> dict[int, int]:
        """Return the copies that at least this share of the lists play."""
        counts = {at: int((shares >= share - ROUNDING).sum()) for at, shares in self.shares.items()}
        return {at: copies for at, copies in counts.items() if copies}

    def counts(self, cards: CardSet) -> Integers:
        """Return how many of these cards each list plays."""
        counts: Integers = self.copies @ cards.flags(self.pool_size)[self.positions].astype(np.int64)
        return counts

    def quantile(self, cards: CardSet, share: float, among: NDArray[np.bool_] | None = None) -> int:
        """Return the count of these cards that this share of the lists, or of some of them, do not go beyond."""
        weights = self.weights if among is None else self.weights * among
        at_most = np.bincount(self.counts(cards), weights).cumsum()
        return int(np.searchsorted(at_most, share * at_most[-1] - ROUNDING))
