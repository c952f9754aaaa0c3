"""What every goal has in common: hands have a worth, and a mulligan is worth the next deal played well."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.mull.hand import Held
from core.mull.odds import Counts, Floats

ROUNDING_ERROR = 1e-14  # As a share of a worth. Two worths closer than this are equal.


@dataclass(frozen=True)
class Deal:
    """The hands of one stage: all of them, or a sample."""

    chances: Floats
    worth: Floats  # If kept, after the best bottoming or scry.
    lands: Counts
    kept_lands: Counts


@dataclass(frozen=True)
class Judgement:
    """One hand's worth either way."""

    keep: float
    mulligan: float
    bottom: tuple[Held, ...] = ()
    error: float = 0  # The standard error of the gap, where it was sampled.

    @property
    def keeps(self) -> bool:
        """A tie is kept."""
        return self.keep >= self.mulligan * (1 - ROUNDING_ERROR)


def fresh_worth(deals: Sequence[Deal]) -> float:
    """The worth of an unseen hand from the first deal, with the others to fall back on in turn."""
    worth = 0.0
    for deal in reversed(deals):
        worth = float(deal.chances @ np.maximum(deal.worth, worth))
    return worth


def usual(counts: Counts, chances: Floats) -> int:
    """The likeliest of the counts."""
    return int(np.bincount(counts, chances).argmax())
