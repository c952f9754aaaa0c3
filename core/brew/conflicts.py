"""A smallest set of limits that no deck meets together, by implicit hitting sets.

Any conflict includes at least one of the limits that a given deck misses. So the fewest limits that include one from
each such set so far are no more than the smallest conflict; and if no deck meets them, they are one.
"""

import time
from collections.abc import Sequence

import numpy as np

from core.brew.columns import Columns
from core.brew.model import Limit, Model
from core.brew.solver.cp_sat import solve_columns
from core.brew.solver.program import Program, Row
from core.brew.solver.search import maximise, may_be_feasible

ROUND_SECONDS = 0.2  # The fewer limits a deck misses the more it tells, but any deck will do.


def smallest_conflict(columns: Columns, size: int, limits: Sequence[Limit], deadline: float) -> list[Limit]:
    """Of limits that conflict. If time runs out, it is the smallest found."""
    smallest = narrowed(columns, size, limits)
    misses: list[Row] = []
    chosen: list[Limit] = []
    while len(chosen) < len(smallest) and time.monotonic() < deadline:
        held = Model(columns, size, chosen)
        deck, proven = maximise(held.program, held.over(), deadline)
        if deck is None:
            return chosen if proven else smallest
        others = [limit for limit in limits if limit not in chosen]
        model, soon = Model(columns, size, chosen, others), time.monotonic() + ROUND_SECONDS
        better = maximise(model.program, model.over(kept=[1] * len(others)), soon, model.completed(deck)).values
        misses.append(Row(np.array([each.missed_by(deck if better is None else better) > 0 for each in limits]) + 0, 1))
        ones = np.ones(len(limits), np.int64)
        hitting = solve_columns(Program(ones, tuple(misses), (), 0), -ones, np.arange(len(limits)), seconds=1).values
        chosen = smallest if hitting is None else [limits[at] for at in np.flatnonzero(hitting).tolist()]
    return smallest


def narrowed(columns: Columns, size: int, limits: Sequence[Limit], always: Sequence[Limit] = ()) -> list[Limit]:
    """Without each limit in turn, if the linear relaxation shows that the conflict stands without it."""
    left = list(limits)
    for limit in limits:
        rest = [each for each in left if each is not limit]
        if not may_be_feasible(Model(columns, size, [*always, *rest]).program):
            left = rest
    return left
