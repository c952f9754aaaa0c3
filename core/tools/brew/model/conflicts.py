"""Find a smallest set of constraints that no deck meets together, by implicit hitting sets.

Any conflict includes at least one of the constraints that a given deck misses. So the fewest constraints that include
one from each such set so far are no more than the smallest conflict; and if no deck meets them, they are one.
"""

import time
from collections.abc import Sequence

import numpy as np

from core.tools.brew.model.constraints import Constraint
from core.tools.brew.model.deck_model import DeckModel
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.solver.cp_sat import solve_columns
from core.tools.brew.solver.program import Inequality, Program
from core.tools.brew.solver.search import maximise, may_be_feasible

ROUND_SECONDS = 0.2  # The fewer constraints a deck misses the more it tells, but any deck will do.


def smallest_conflict(
    variables: CardVariables, size: int, constraints: Sequence[Constraint], deadline: float
) -> list[Constraint]:
    """Return the fewest constraints that cannot all hold or, if time runs out, the fewest found."""
    smallest = narrow_conflict(variables, size, constraints)
    misses: list[Inequality] = []
    chosen: list[Constraint] = []
    while len(chosen) < len(smallest) and time.monotonic() < deadline:
        held = DeckModel(variables, size, chosen)
        deck, proven = maximise(held.program, held.weighted_sum(), deadline)
        if deck is None:
            return chosen if proven else smallest
        others = [constraint for constraint in constraints if constraint not in chosen]
        model, soon = DeckModel(variables, size, chosen, others), time.monotonic() + ROUND_SECONDS
        better = maximise(
            model.program, model.weighted_sum(is_kept=dict.fromkeys(others, 1)), soon, model.completed(deck)
        ).values
        closest = deck if better is None else better
        misses.append(Inequality(np.array([int(each.missed_by(closest) > 0) for each in constraints]), 1))
        ones = np.ones(len(constraints), np.int64)
        hitting = solve_columns(
            Program(ones, tuple(misses), (), 0), -ones, np.arange(len(constraints)), seconds=1
        ).values
        chosen = smallest if hitting is None else [constraints[at] for at in np.flatnonzero(hitting).tolist()]
    return smallest


def narrow_conflict(
    variables: CardVariables, size: int, constraints: Sequence[Constraint], always: Sequence[Constraint] = ()
) -> list[Constraint]:
    """Drop each constraint in turn if the linear relaxation shows that the conflict stands without it."""
    left = list(constraints)
    for constraint in constraints:
        rest = [each for each in left if each is not constraint]
        if not may_be_feasible(DeckModel(variables, size, [*always, *rest]).program):
            left = rest
    return left
