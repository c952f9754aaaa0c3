"""This module solves one zero-sum game, in which I choose a row and want a high number, and they choose a column."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from ortools.linear_solver import pywraplp  # type: ignore[attr-defined]

Floats = NDArray[np.float64]

TIE = 1e-11  # Chances closer than this differ only by rounding.
TIGHT = 1e-8  # On a game scaled to run from 0 to 1, a reply this close to the value is a best reply.
NEGLIGIBLE = 1e-8  # A smaller share of a mix is rounding.


class Equilibrium(NamedTuple):
    """This is the value of a game, and a best mix for each side."""

    value: float
    mine: Floats
    theirs: Floats


def solve(game: Floats) -> Equilibrium:
    """Find the equilibrium. Of equally good mixes, take the most even that plays no dominated row or column."""
    low, high = game.min(), game.max()
    if high - low < TIE:
        return Equilibrium(float(low), *(np.full(count, 1 / count) for count in game.shape))
    scaled = (game - low) / (high - low)
    mine, theirs = _closed_form(scaled) or _linear_program(scaled)
    against_columns, for_rows = mine @ scaled, scaled @ theirs
    value = float(against_columns @ theirs)
    best_rows, best_columns = for_rows > value - TIGHT, against_columns < value + TIGHT
    # A corner solution is the only one when each side plays all its best replies, and both play as many.
    counts = {np.count_nonzero(chosen) for chosen in (mine, theirs, best_rows, best_columns)}
    if len(counts) > 1:
        mine = _most_even(scaled, mine, best_rows & ~dominance(game).any(axis=0))
        theirs = _most_even(1 - scaled.T, theirs, best_columns & ~dominance(-game.T).any(axis=0))
    return Equilibrium(float(mine @ game @ theirs), mine, theirs)


def dominance(game: Floats) -> NDArray[np.bool_]:
    """Return a table whose [a, b] says that row a beats or ties row b in every cell, and beats it in one."""
    no_worse: NDArray[np.bool_] = np.array([(row >= game - TIE).all(axis=1) for row in game])
    return no_worse & ~no_worse.T


def _closed_form(game: Floats) -> tuple[Floats, Floats] | None:
    """Return the mixes at a saddle point, or of a 2×2 game, where each side leaves the other indifferent."""
    floors, ceilings = game.min(axis=1), game.max(axis=0)
    row, column = floors.argmax(), ceilings.argmin()
    if floors[row] == ceilings[column]:
        return np.eye(len(floors))[row], np.eye(len(ceilings))[column]
    if game.shape != (2, 2):
        return None
    (a, b), (c, d) = game.tolist()
    swing = a - b - c + d
    return np.array([(d - c) / swing, (a - b) / swing]), np.array([(d - b) / swing, (a - c) / swing])


def _linear_program(game: Floats) -> tuple[Floats, Floats]:
    """Maximise the sum of w with (game + 1) w ≤ 1. Their mix is in proportion to w, and mine to the dual values."""
    solver = pywraplp.Solver("", pywraplp.Solver.GLOP_LINEAR_PROGRAMMING)
    solver.SetSolverSpecificParametersAsString("use_preprocessing: false use_scaling: false")
    weights = [solver.NumVar(0, np.inf, "") for _ in range(game.shape[1])]
    constraints = [solver.Constraint(-np.inf, 1) for _ in range(game.shape[0])]
    for constraint, row in zip(constraints, (game + 1).tolist(), strict=True):
        for weight, payoff in zip(weights, row, strict=True):
            constraint.SetCoefficient(weight, payoff)
    objective = solver.Objective()
    for weight in weights:
        objective.SetCoefficient(weight, 1)
    objective.SetMaximization()
    if solver.Solve() != solver.OPTIMAL:
        raise ArithmeticError("The linear program of a matrix game was not solved.")
    return (
        _as_mix(np.array([constraint.dual_value() for constraint in constraints])),
        _as_mix(np.array([weight.solution_value() for weight in weights])),
    )


def _as_mix(weights: Floats) -> Floats:
    """Scale weights to sum to 1, dropping those that are only rounding."""
    weights[weights < NEGLIGIBLE] = 0
    mix: Floats = weights / weights.sum()
    return mix


def _most_even(game: Floats, mix: Floats, allowed: NDArray[np.bool_]) -> Floats:
    """Return the mix of the allowed rows with the least sum of squares that guarantees as much as `mix` does.

    There is only one, so it does not depend on the order of the rows, and rows that are alike get equal shares.
    """
    floor, rows = (mix @ game).min(), game[allowed]
    even = np.zeros_like(mix)
    if len(rows) and rows.mean(axis=0).min() >= floor - TIE:
        even[allowed] = 1 / len(rows)
        return even

    from scipy.optimize import nnls  # Slow to import, and only tied games need it.

    # Least-distance programming (Lawson and Hanson): the shortest x with G x ≥ h, by non-negative least squares.
    # The columns of `system` are the constraints: each reply gives at least the floor, x ≥ 0, and x sums to 1.
    count = len(rows)
    system = np.zeros((count + 1, game.shape[1] + count + 1))
    system[:count, :-1] = np.hstack([rows - floor + TIE / 10, np.eye(count)])
    system[:, -1] = 1
    target = np.eye(count + 1)[-1]
    even[allowed] = system[:count] @ nnls(system, target, maxiter=50 * system.shape[1])[0]
    # In a game tied only to within rounding, the search can miss. The mix in hand is still a best one.
    if even.sum() <= NEGLIGIBLE:
        return mix
    even = _as_mix(even / even.sum())
    return even if (even @ game).min() > floor - TIGHT else mix
