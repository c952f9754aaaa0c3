"""Find more decks, each nearly as good as the last and different from all before it."""

from collections.abc import Iterator

import numpy as np

from core.tools.brew.model.giving_way import BestDeck
from core.tools.brew.solver.program import Flags, Inequality, Integers
from core.tools.brew.solver.search import maximise

LEAST_DIFFERENCE = 5
TOLERANCE = 0.0005  # Of the best score: about a point. Any wider, and a card with no score can get in.


def alternatives(solved: BestDeck, count: int, is_spell: Flags, deadline: float) -> Iterator[Integers]:
    """Yield the best deck, then others that leave out five spells of each before. Other lands make no new deck."""
    variables, program, values = solved.model.variables, solved.program, solved.values
    objective = solved.model.weighted_sum(variables.objective)
    tolerance = int(TOLERANCE * (objective @ values))
    yield values
    for _ in range(count - 1):
        in_last_deck = values[: len(variables)] > 0
        played = solved.model.weighted_sum((is_spell & in_last_deck & (variables.upper == 1)).view(np.int8))
        program = program.with_inequality(Inequality(-played, LEAST_DIFFERENCE - int(played.sum())))
        found = maximise(program, objective, deadline, tolerance=tolerance).values
        if found is None:
            return
        values = found
        yield values
