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
from core.brew.solver.search import maximise


def smallest_conflict(columns: Columns, size: int, limits: Sequence[Limit], deadline: float) -> list[Limit] | None:
    """None if time runs out, or there is no conflict."""
    misses: list[Row] = []
    chosen: list[Limit] = []
    while time.monotonic() < deadline:
        others = [limit for limit in limits if limit not in chosen]
        model = Model(columns, size, chosen, others)
        # The fewer limits a deck misses the more it tells, but any deck will do.
        best = maximise(model.program, model.over(kept=[1] * len(others)), deadline, gap=1)
        if best.values is None:
            return chosen if best.proven else None
        misses.append(Row(np.array([limit.missed_by(best.values) > 0 for limit in limits], np.int8), 1))
        ones = np.ones(len(limits), np.int64)
        hitting = solve_columns(Program(ones, tuple(misses), (), 0), -ones, np.arange(len(limits)), seconds=1).values
        if hitting is None:
            return None
        chosen = [limits[at] for at in np.flatnonzero(hitting).tolist()]
    return None
