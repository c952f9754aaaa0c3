"""Find more decks, each the best that leans another way or leaves out a good share of the spells of all before it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from core.cards.search.card_set import CardSet
from core.tools.brew.model.deck_model import DeckModel
from core.tools.brew.model.giving_way import BestDeck, LazyConstraints
from core.tools.brew.solver.program import Flags, Inequality, Integers, Program
from core.tools.brew.solver.search import maximise

LEAST_DIFFERENCE = 5
DIFFERENT_SHARE = 0.25  # Of a deck's spells.
LEANING_SHARE = 0.5  # Of the spells that differ, those that go to the plan that an alternative leans into.
TOLERANCE = 0.0005  # Of the best objective. Any wider, and a card with no score can get in.


class Solution(NamedTuple):
    values: Integers
    leaning: str = ""  # The plan of which it has many more cards than the best deck has.


def alternatives(
    solved: BestDeck,
    count: int,
    is_spell: Flags,
    share: float,
    leanings: Mapping[str, Flags],
    broken_by: LazyConstraints,
    deadline: float,
) -> Iterator[Solution]:
    """Yield the best deck and then others, up to `count` in all. Other lands make no new deck.

    Where the rules leave no room for a new plan or that `share` of new spells, a few new spells will do.
    """
    search = _Search(solved, broken_by, deadline)
    model, variables = solved.model, solved.model.variables
    earlier, plans = [solved.values], iter(leanings.items())
    singles = model.weighted_sum((is_spell & (variables.upper == 1)).view(np.int8))
    many = max(round(share * int(singles @ solved.values)), LEAST_DIFFERENCE)
    yield Solution(solved.values)
    for _ in range(count - 1):
        attempts = [("", _apart(model, is_spell, earlier, by)) for by in dict.fromkeys((many, LEAST_DIFFERENCE))]
        if plan := next(plans, None):
            cards = model.weighted_sum(plan[1].view(np.int8))
            leans = Inequality(cards, int(cards @ solved.values) + round(LEANING_SHARE * many))
            attempts.insert(0, (plan[0], [*attempts[0][1], leans]))
        for leaning, rows in attempts:
            if (values := search.best_with(rows)) is not None:
                earlier.append(values)
                yield Solution(values, leaning)
                break
        else:
            return


def _apart(model: DeckModel, is_spell: Flags, earlier: Sequence[Integers], by: int) -> list[Inequality]:
    """Return rows that leave out so many spells of each earlier deck. Another copy of the same card is no change."""
    variables, rows = model.variables, []
    for values in earlier:
        same = model.weighted_sum((is_spell & variables.among(CardSet.of(variables.deck(values)))).view(np.int8))
        rows.append(Inequality(-same, by - int(same @ values)))
    return rows


class _Search:
    """This solves the best deck's program under further rows, and holds whatever constraints come up on the way."""

    def __init__(self, solved: BestDeck, broken_by: LazyConstraints, deadline: float) -> None:
        self._model, self._broken_by, self._deadline = solved.model, broken_by, deadline
        self._program: Program = solved.program
        self._objective = solved.model.weighted_sum(solved.model.variables.objective)
        self._tolerance = int(TOLERANCE * (self._objective @ solved.values))

    def best_with(self, rows: Sequence[Inequality]) -> Integers | None:
        while True:
            program = reduce(Program.with_inequality, rows, self._program)
            values = maximise(program, self._objective, self._deadline, tolerance=self._tolerance).values
            if values is None or not (unstated := self._broken_by(values)):
                return values
            self._program = reduce(self._model.holding, unstated, self._program)
