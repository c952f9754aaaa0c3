"""More decks, each nearly as good as the last and different from all before it."""

from collections.abc import Iterator

import numpy as np

from core.brew.relax import Solved
from core.brew.solver.program import Flags, Integers, Row
from core.brew.solver.search import maximise

LEAST_DIFFERENCE = 5
GAP = 0.0005  # Of the best score: about a point. Any wider, and a card worth nothing can slip in.


def alternatives(solved: Solved, count: int, is_spell: Flags, deadline: float) -> Iterator[Integers]:
    """The best deck first. Each later one leaves out five spells of each before it: other lands are no new deck."""
    columns, program, values = solved.model.columns, solved.program, solved.values
    worth = solved.model.over(columns.worth)
    gap = int(GAP * (worth @ values))
    yield values
    for _ in range(count - 1):
        played = solved.model.over((is_spell & (columns.upper == 1) & (values[: len(columns)] > 0)).view(np.int8))
        program = program.with_row(Row(-played, LEAST_DIFFERENCE - int(played.sum())))
        found = maximise(program, worth, deadline, gap=gap).values
        if found is None:
            return
        yield (values := found)
