"""This module derives the value of a mulligan from the values of hands, whichever goal and engine gave those.

A hand of one card must be kept. At each earlier stage the player takes the better of keeping and going on, so the
value of a mulligan is found by working upwards from one card (backward induction).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.tools.mull.game.goals import ChanceGoal, Goal, PlanGoal
from core.tools.mull.game.hand import HandCard

ROUNDING_ERROR = 1e-14  # Two values that differ by less than this share are equal.
CLOSE_CURVE_GAP = 0.25
CLOSE_PLAN_GAP = 0.04
CLOSE_CHANCE_SHARE = 1 / 8
CLOSE_STANDARD_ERRORS = 2


class Estimate(NamedTuple):
    """An estimate is a value with its sampling variance, which is 0 if the value is exact."""

    value: float
    variance: float = 0
    outcome: float | None = None  # What a player would see of it: the mana spent, or the chance of a plan on time.


@dataclass(frozen=True)
class StageHands:
    """These are the hands that one stage can deal, or a sample of them. Each array has an entry for each hand."""

    chances: NDArray[np.float64]
    values: NDArray[np.float64]  # If kept, after the best bottoming or scry.
    lands_dealt: NDArray[np.int64]
    lands_kept: NDArray[np.int64]

    def value_with_lands(self, lands: int) -> Estimate:
        """Return the mean value of keeping a hand that was dealt so many lands."""
        matching = self.lands_dealt == lands
        return Estimate(float(np.average(self.values[matching], weights=self.chances[matching])))


@dataclass(frozen=True)
class Judgement:
    """A judgement sets the value of keeping a hand against that of a mulligan."""

    keep: Estimate
    mulligan: Estimate
    bottom: tuple[HandCard, ...] = ()  # What to put under the library if the hand is kept.
    plan_a_turn_late: float = 0  # The chance that the kept hand misses its plan by just one turn.

    @property
    def should_keep(self) -> bool:
        """Return whether keeping is at least as good as a mulligan."""
        return self.keep.value >= self.mulligan.value * (1 - ROUNDING_ERROR)

    @property
    def standard_error(self) -> float:
        """Return the standard error of the gap between the two values."""
        return sqrt(self.keep.variance + self.mulligan.variance)

    @property
    def gap(self) -> float:
        return abs(self.keep.value - self.mulligan.value)

    def close_gap(self, goal: Goal) -> float:
        """Return the gap under which the choice hardly matters."""
        if isinstance(goal, PlanGoal):
            return CLOSE_PLAN_GAP
        if isinstance(goal, ChanceGoal):
            return CLOSE_CHANCE_SHARE * max(self.keep.value, self.mulligan.value)
        return CLOSE_CURVE_GAP

    def is_close(self, goal: Goal) -> bool:
        """Return whether the gap is too small to matter, or to tell from sampling error."""
        return self.gap < max(self.close_gap(goal), CLOSE_STANDARD_ERRORS * self.standard_error)


def unseen_hand_value(stages: Sequence[StageHands]) -> float:
    """Return the value of being dealt a hand at the first of these stages, with the others to mulligan to in turn."""
    value = 0.0
    for hands in reversed(stages):
        value = float(hands.chances @ np.maximum(hands.values, value))
    return value
