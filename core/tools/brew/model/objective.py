"""Turn cards' scores into what the solver maximises."""

import numpy as np

from core.requests import Objective
from core.tools.brew.rules.statements import TOP_SCORE
from core.tools.brew.solver.program import Integers, Reals

UNITS_PER_POINT = 20


def objective_of(scores: Reals, objective: Objective, weights: Reals | float = 1) -> Integers:
    """Return what each card adds to the objective, in whole units.

    The square root rewards lifting a weak card more than lifting a strong one, so a budget buys ten good commons
    before one expensive land. Both objectives run from 0 to the top score.
    """
    points = np.sqrt(TOP_SCORE * scores) if objective is Objective.balanced else scores
    units: Integers = np.rint(points * weights * UNITS_PER_POINT).astype(np.int64)
    return units
