"""The best deck, and when not everything fits, what gives way.

In order of precedence: the musts hold; the user's rules that break are the cheapest set; they are missed by as little
as possible; the defaults are missed by as little as possible; the score is highest.
"""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.brew.columns import Columns
from core.brew.conflicts import smallest_conflict
from core.brew.model import CARD, Limit, Model, Origin
from core.brew.solver.program import Integers, Outcome, Program, Row
from core.brew.solver.search import maximise
from core.errors import InputError, quoted
from core.wording import listed

DEFAULTS_SECONDS = 5.0  # How far they give way is not worth a long proof.
CONFLICT_SECONDS = 5.0
TOO_HARD = "No deck that meets the musts was found in time. Make some of them ordinary rules, without 'must'."


@dataclass(frozen=True)
class Solved:
    model: Model
    program: Program  # Every solution of it is as good as `values` in all but score.
    values: Integers
    proven: bool


def best_deck(columns: Columns, size: int, limits: Sequence[Limit], deadline: float) -> Solved:
    whole = Model(columns, size, limits)
    outcome = maximise(whole.program, columns.worth, deadline)
    if outcome.values is not None:
        return Solved(whole, whole.program, outcome.values, outcome.proven)
    return _Relaxing(columns, size, limits, deadline).solve()


class _Relaxing:
    def __init__(self, columns: Columns, size: int, limits: Sequence[Limit], deadline: float) -> None:
        self._columns, self._size, self._deadline = columns, size, deadline
        self._musts = [limit for limit in limits if limit.cost is None]
        self._defaults = [limit for limit in limits if limit.origin is Origin.default]
        self._users = [limit for limit in limits if limit.cost is not None and limit.origin is not Origin.default]
        self._costs = _in_lowest_terms([limit.cost or 0 for limit in self._users])
        self._units = _in_lowest_terms([-1 if each.origin is Origin.budget else -CARD for each in self._users])
        self._proven = True

    def solve(self) -> Solved:
        cards = self._nearest_to_defaults(self._least_broken())
        least_miss = sum((limit.cost or 0) * limit.missed_by(cards) for limit in self._defaults)
        soft = [limit for limit in self._defaults if (limit.cost or 0) <= least_miss]
        held = [limit for limit in self._defaults if limit not in soft]
        model, program = self._as_good_as(cards, self._musts + held, soft)
        if soft:
            program = program.with_row(Row(self._default_misses(model, soft), -least_miss))
        outcome = maximise(program, model.over(self._columns.worth), self._deadline, model.completed(cards))
        return Solved(model, program, self._found(outcome), self._proven)

    def _least_broken(self) -> Integers:
        """A deck that keeps the user's rules as well as any can."""
        plain = Model(self._columns, self._size, self._musts + self._users)
        if (cards := maximise(plain.program, plain.over(), self._deadline).values) is not None:
            self._musts, self._users, self._costs, self._units = self._musts + self._users, [], [], []
            return cards
        model = Model(self._columns, self._size, self._musts, self._users)
        kept = model.over(kept=self._costs)
        cheapest = maximise(model.program, kept, self._deadline)
        if cheapest.values is None:
            raise self._refusal() if cheapest.proven else InputError(TOO_HARD)
        values = model.completed(self._found(cheapest))
        program = model.program.with_row(Row(kept, int(kept @ values)))
        return self._found(maximise(program, model.over(missed=self._units), self._deadline, values))

    def _as_good_as(self, cards: Integers, hard: list[Limit], soft: Sequence[Limit] = ()) -> tuple[Model, Program]:
        """The program whose solutions keep the user's rules as well as these cards do."""
        model = Model(self._columns, self._size, hard, [*self._users, *soft])
        program, values = model.program, model.completed(cards)
        for weights in (model.over(kept=self._costs), model.over(missed=self._units)) if self._users else ():
            program = program.with_row(Row(weights, int(weights @ values)))
        return model, program

    def _nearest_to_defaults(self, cards: Integers) -> Integers:
        """Return a deck that is as good for the user's rules, and misses the defaults least."""
        model, program = self._as_good_as(cards, self._musts, self._defaults)
        objective = self._default_misses(model, self._defaults)
        deadline = min(self._deadline, time.monotonic() + DEFAULTS_SECONDS)
        return self._found(maximise(program, objective, deadline, model.completed(cards)))

    def _default_misses(self, model: Model, soft: Sequence[Limit]) -> Integers:
        return model.over(missed=[0] * len(self._users) + [-(limit.cost or 0) for limit in soft])

    def _found(self, outcome: Outcome) -> Integers:
        assert outcome.values is not None
        self._proven &= outcome.proven
        return outcome.values

    def _refusal(self) -> InputError:
        deadline = min(self._deadline, time.monotonic() + CONFLICT_SECONDS)
        first, *others = smallest_conflict(self._columns, self._size, self._musts, deadline)
        names = [quoted(each.text, 100) if each.origin is Origin.user else each.text for each in (first, *others)]
        if others:
            return InputError(
                f"These cannot all hold: {listed(names, most=12)}. Change one, or take 'must' off a rule."
            )
        there = int(np.minimum(first.weights, 1) @ self._columns.upper)
        why = f" This commander and budget allow {there or 'none'} of those cards." if there < first.least else ""
        return InputError(f"No legal deck meets {names[0]}.{why} Change it, or take off 'must'.")


def _in_lowest_terms(weights: Sequence[int]) -> list[int]:
    """A bound can then be rounded down to the next worth that a deck can have."""
    unit = math.gcd(*weights) or 1
    return [weight // unit for weight in weights]
