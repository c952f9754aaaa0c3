"""State what is asked of a deck, with one function for each family of constraints."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from core.tools.brew.model.variables import CardVariables
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.problem.defaults import bracket_rules
from core.tools.brew.rules.statements import LARGEST_DECK, Range
from core.tools.brew.solver.program import Flags, Integers


class Origin(Enum):
    user = auto()
    budget = auto()
    bracket = auto()
    swaps = auto()
    default = auto()


@dataclass(frozen=True, eq=False)
class Constraint:
    """A constraint says that least ≤ weights · copies ≤ most, in any deck that holds one of `when`."""

    origin: Origin
    text: str
    weights: Integers
    least: int
    most: int | None
    cost: int | None = None  # None is a must.
    when: Flags | None = None
    rule: Range | None = None

    def missed_by(self, values: Integers) -> int:
        """Return how far a solution is outside the bounds, which is zero if it meets them."""
        used = np.flatnonzero(values[: len(self.weights)])
        if self.when is not None and not self.when[used].any():
            return 0
        total = int(self.weights[used] @ values[used])
        return max(self.least - total, 0 if self.most is None else total - self.most, 0)


def constraints_of(problem: DeckProblem, variables: CardVariables) -> list[Constraint]:
    """Return everything that is asked of a deck, besides its size and what the variables rule out."""
    return [
        *_within_budget(problem, variables),
        *_within_bracket(problem, variables),
        *_within_swaps(problem, variables),
        *_user_rules(problem, variables),
        *_defaults(problem, variables),
    ]


def _within_budget(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    if (budget := problem.wallet.budget) is not None:
        cost = problem.budget_rule.cost if problem.budget_rule else None
        text = (
            problem.budget_rule.text
            if problem.budget_rule and cost is not None
            else f"the budget of {problem.wallet.text(budget)}"
        )
        yield Constraint(Origin.budget, text, variables.price, 0, budget - problem.commanders_cost, cost)


def _within_bracket(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    for rule in bracket_rules(problem.pool, problem.bracket, problem.commanders) if problem.bracket else ():
        yield _range_constraint(
            Origin.bracket, replace(rule, text=f"bracket {problem.bracket} ({rule.body})", cost=None), variables
        )


def _within_swaps(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    if start := problem.start:
        text = "keeping every other card" if start.dropped else f"at most {start.additions} swaps"
        yield Constraint(Origin.swaps, text, variables.new.view(np.int8), 0, start.additions)


def _user_rules(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    return (_range_constraint(Origin.user, rule, variables) for rule in problem.user_ranges)


def _defaults(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    constraints = (_range_constraint(Origin.default, rule, variables) for rule in problem.defaults.all)
    return (constraint for constraint in constraints if constraint.when is None or constraint.when.any())


def _range_constraint(origin: Origin, rule: Range, variables: CardVariables) -> Constraint:
    when = None if rule.when is None else variables.among(rule.when)
    most = None if rule.most >= LARGEST_DECK else rule.most
    return Constraint(
        origin, rule.text, variables.among(rule.cards).view(np.int8), rule.least, most, rule.cost, when, rule
    )
