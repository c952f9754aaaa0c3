"""Solve a deck problem from start to finish."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.tools.brew.model.alternatives import DIFFERENT_SHARE, alternatives
from core.tools.brew.model.basic_lands import with_basics_balanced
from core.tools.brew.model.combos import ComboConstraints
from core.tools.brew.model.constraints import Constraint, Origin, constraints_of
from core.tools.brew.model.deck_model import DeckModel
from core.tools.brew.model.giving_way import BestDeck, best_deck
from core.tools.brew.model.impossible import check_commanders, check_swaps
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import Boards
from core.tools.brew.solver.search import maximise


@dataclass(frozen=True)
class Build:
    """This holds the decks that were found, the best first, and the model that they solve."""

    problem: DeckProblem
    variables: CardVariables
    constraints: Sequence[Constraint]
    decks: list[dict[int, int]]
    sides: list[dict[int, int]]
    leanings: list[str]  # For each deck, the engine that it leans into, if any.
    proven: bool
    short_of_money: bool  # For an upgrade: a larger budget would buy a better deck.


def build(problem: DeckProblem, count: int, deadline: float) -> Build:
    """Find the best deck, and up to `count` in all."""
    variables = CardVariables.of(problem)
    check_commanders(problem)
    check_swaps(problem, variables)
    broken_by = ComboConstraints(problem, variables).broken_by
    solved = best_deck(variables, problem.size, constraints_of(problem, variables), deadline, broken_by)

    cards = built_in_reader(problem.pool).cards
    lesser_engines = problem.plan.engines[1:count]
    leanings = {engine.name: variables.among(cards(engine.cards)) for engine in lesser_engines}
    # A deck of playsets has too few cards that suit it to change a good share of them.
    share = DIFFERENT_SHARE if problem.format_rules.copies == 1 else 0
    spells = variables.among(cards("is:spell"))
    solutions = list(alternatives(solved, count, spells, share, leanings, broken_by, deadline))
    return Build(
        problem=problem,
        variables=variables,
        constraints=solved.constraints,
        decks=[with_basics_balanced(each.values, problem, variables, solved.constraints) for each in solutions],
        sides=[variables.deck(each.values, Boards.side) for each in solutions],
        leanings=[each.leaning for each in solutions],
        proven=solved.proven,
        short_of_money=problem.upgrade is not None and _money_would_help(solved, problem.size, deadline),
    )


def _money_would_help(solved: BestDeck, size: int, deadline: float) -> bool:
    """Tell whether there is a better deck that meets all that this one does, but for the budget."""
    variables = solved.model.variables
    if not any(each.origin is Origin.budget for each in solved.constraints):
        return False
    met = [
        each for each in solved.constraints if each.origin is not Origin.budget and not each.missed_by(solved.values)
    ]
    ours = solved.values[: len(variables)]
    best = maximise(DeckModel(variables, size, met).program, variables.objective, deadline, ours).values
    return best is not None and bool(variables.objective @ best > variables.objective @ ours)
