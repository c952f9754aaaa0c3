"""Find the best deck and, when not everything fits, decide what gives way.

In order of precedence: the musts hold; the user's rules that break are the cheapest set; they are missed by as little
as possible; the defaults are missed by as little as possible; the score is highest. A deck is proven the best only if
every one of these levels was solved to the end.
"""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.errors import InputError, quoted
from core.reporting.wording import listed
from core.tools.brew.model.conflicts import smallest_conflict
from core.tools.brew.model.constraints import Constraint, Origin
from core.tools.brew.model.deck_model import DeckModel
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.solver.program import Inequality, Integers, Program, SolverOutcome
from core.tools.brew.solver.search import maximise

ONE_CARD = 100  # In hundredths of money: one card short weighs as much as one dollar over.
DEFAULTS_SECONDS = 5.0  # How far they give way is not worth a long proof.
CONFLICT_SECONDS = 5.0
TOO_HARD = "No deck that meets the musts was found in time. Make some of them ordinary rules, without 'must'."

LazyConstraints = Callable[[Integers], Sequence[Constraint]]  # Gives constraints that a solution breaks, each once.


@dataclass(frozen=True)
class BestDeck:
    model: DeckModel
    program: Program  # Every solution of it is as good as `values` in all but score.
    values: Integers
    proven: bool
    constraints: Sequence[Constraint]  # All that were stated.


def best_deck(
    variables: CardVariables,
    size: int,
    constraints: Sequence[Constraint],
    deadline: float,
    broken_by: LazyConstraints = lambda _: [],
) -> BestDeck:
    """Find the best deck, and again with more constraints for as long as it breaks any that were not stated."""
    while True:
        solved = _best_under(variables, size, list(constraints), deadline)
        if not (unstated := broken_by(solved.values)):
            return solved
        constraints = [*constraints, *unstated]


def _best_under(variables: CardVariables, size: int, constraints: list[Constraint], deadline: float) -> BestDeck:
    """Solve with every constraint held, and let some give way only if that finds no deck."""
    whole = DeckModel(variables, size, constraints)
    outcome = maximise(whole.program, variables.objective, deadline)
    if outcome.values is not None:
        return BestDeck(whole, whole.program, outcome.values, outcome.proven, constraints)
    return _GivingWay(variables, size, constraints, deadline).solve()


class _GivingWay:
    """This solves the levels of precedence one at a time, and holds each level's best value in those after it."""

    def __init__(self, variables: CardVariables, size: int, constraints: Sequence[Constraint], deadline: float) -> None:
        self._variables, self._size, self._deadline = variables, size, deadline
        self._constraints = constraints
        self._musts = [each for each in constraints if each.cost is None]
        self._defaults = [each for each in constraints if each.origin is Origin.default]
        self._breakable = [each for each in constraints if each.cost is not None and each.origin is not Origin.default]
        self._proven = True

    def solve(self) -> BestDeck:
        """Maximise the score over every deck that breaks the rules and misses the defaults equally little."""
        cards = self._nearest_to_defaults(self._least_broken())
        least_miss = sum((each.cost or 0) * each.missed_by(cards) for each in self._defaults)
        # A default can give way only if missing it by one card costs no more than the whole of the least miss.
        soft = [each for each in self._defaults if (each.cost or 0) <= least_miss]
        held = [each for each in self._defaults if each not in soft]
        model, program = self._as_good_as(cards, self._musts + held, soft)
        if soft:
            program = program.with_inequality(Inequality(_default_misses(model, soft), -least_miss))
        score = model.weighted_sum(self._variables.objective)
        values = self._found(maximise(program, score, self._deadline, model.completed(cards)))
        return BestDeck(model, program, values, self._proven, self._constraints)

    def _least_broken(self) -> Integers:
        """Return a deck that keeps the user's rules as well as any can. If all can be kept, they become musts."""
        plain = DeckModel(self._variables, self._size, self._musts + self._breakable)
        cards = maximise(plain.program, plain.weighted_sum(), self._deadline).values
        if cards is not None:
            self._musts, self._breakable = self._musts + self._breakable, []
            return cards
        model = DeckModel(self._variables, self._size, self._musts, self._breakable)
        kept = _rules_kept(model, self._breakable)
        cheapest = maximise(model.program, kept, self._deadline)
        if cheapest.values is None:
            raise self._refusal() if cheapest.proven else InputError(TOO_HARD)
        values = model.completed(self._found(cheapest))
        program = model.program.with_inequality(Inequality(kept, int(kept @ values)))
        return self._found(maximise(program, _rule_misses(model, self._breakable), self._deadline, values))

    def _as_good_as(self, cards: Integers, hard: list[Constraint], soft: list[Constraint]) -> tuple[DeckModel, Program]:
        """Return the program whose solutions keep the user's rules as well as these cards do."""
        model = DeckModel(self._variables, self._size, hard, self._breakable + soft)
        program, values = model.program, model.completed(cards)
        if self._breakable:
            for level in (_rules_kept(model, self._breakable), _rule_misses(model, self._breakable)):
                program = program.with_inequality(Inequality(level, int(level @ values)))
        return model, program

    def _nearest_to_defaults(self, cards: Integers) -> Integers:
        """Return a deck that is as good for the user's rules, and misses the defaults least."""
        model, program = self._as_good_as(cards, self._musts, self._defaults)
        objective = _default_misses(model, self._defaults)
        deadline = min(self._deadline, time.monotonic() + DEFAULTS_SECONDS)
        return self._found(maximise(program, objective, deadline, model.completed(cards)))

    def _found(self, outcome: SolverOutcome) -> Integers:
        """Return a level's solution, and remember if that level was cut short."""
        assert outcome.values is not None
        self._proven &= outcome.proven
        return outcome.values

    def _refusal(self) -> InputError:
        """Return the error that names the fewest musts that conflict."""
        deadline = min(self._deadline, time.monotonic() + CONFLICT_SECONDS)
        first, *others = smallest_conflict(self._variables, self._size, self._musts, deadline)
        names = [quoted(each.text, 100) if each.origin is Origin.user else each.text for each in (first, *others)]
        names = list(dict.fromkeys(names))  # One rule may bar many combos.
        if others:
            return InputError(
                f"These cannot all hold: {listed(names, most=12)}. Change one, or take 'must' off a rule."
            )
        available = int(np.minimum(first.weights, 1) @ self._variables.upper)
        why = (
            f" The format, colours and budget allow {available or 'none'} of those cards."
            if available < first.least
            else ""
        )
        return InputError(f"No legal deck meets {names[0]}.{why} Change it, or take off 'must'.")


def _rules_kept(model: DeckModel, rules: Sequence[Constraint]) -> Integers:
    """Return the objective that is highest when the rules that break are the cheapest set."""
    return model.weighted_sum(is_kept=_in_lowest_terms({rule: rule.cost or 0 for rule in rules}))


def _rule_misses(model: DeckModel, rules: Sequence[Constraint]) -> Integers:
    """Return the objective that is highest when the rules that break are missed least."""
    weights = {rule: -1 if rule.origin is Origin.budget else -ONE_CARD for rule in rules}
    return model.weighted_sum(shortfall=_in_lowest_terms(weights))


def _default_misses(model: DeckModel, defaults: Sequence[Constraint]) -> Integers:
    """Return the objective that is highest when these defaults are missed least."""
    return model.weighted_sum(shortfall={constraint: -(constraint.cost or 0) for constraint in defaults})


def _in_lowest_terms(weights: Mapping[Constraint, int]) -> dict[Constraint, int]:
    """Divide the weights by their common factor, so that the solver can round its bounds down further."""
    unit = math.gcd(*weights.values()) or 1
    return {constraint: weight // unit for constraint, weight in weights.items()}
