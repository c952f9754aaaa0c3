"""Solve the linear relaxation by sifting: solve over a few columns, price the others, and add those that would help."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from ortools.linear_solver.python import model_builder_helper as glop

from core.tools.brew.solver.program import EPSILON, Flags, Integers, Program, Reals

FIRST_COLUMNS = 220
ADDED_COLUMNS = 120
MOST_ROUNDS = 60


@dataclass(frozen=True)
class Relaxation:
    """No solution's objective is above `bound`, nor above `bound + reduced[j]` if it uses a column j below zero.

    Both are worked out from the duals over every column, so they hold however roughly the LP was solved.
    """

    program: Program
    bound: float
    values: Reals
    reduced: Reals

    def promising(self, count: int, among: Flags | None = None) -> Integers:
        """Return the columns in use, and others by reduced cost up to about `count` in all."""
        program = self.program if among is None else self.program.without(~among)
        return np.union1d(np.flatnonzero(self.values > EPSILON), best_columns(program, self.reduced, count))


def best_columns(program: Program, merit: Reals | Integers, count: int) -> Integers:
    """Return the auxiliary variables, and the `count` other open columns of most merit."""
    columns = np.flatnonzero(program.upper > 0)
    auxiliaries, others = columns[columns >= program.first_auxiliary], columns[columns < program.first_auxiliary]
    if len(others) > count:
        others = others[np.argpartition(others * 1e-9 - merit[others], count)[:count]]
    return np.union1d(others, auxiliaries)


def least_objective(program: Program, objective: Integers) -> int:
    """Return a value that every solution reaches. A bound below it proves that there is no solution."""
    return int(np.minimum(objective, 0) @ program.upper)


def relax(program: Program, objective: Integers, parent: Relaxation | None = None) -> Relaxation:
    """Maximise with fractions allowed and the implications left out."""
    columns = parent.promising(FIRST_COLUMNS) if parent else best_columns(program, objective, FIRST_COLUMNS)
    floor = least_objective(program, objective)
    penalty = 1000.0 * (1 + np.abs(objective).max()) - 10 * floor
    least = np.array([row.least for row in program.rows], dtype=float)
    for _ in range(MOST_ROUNDS):
        values = np.zeros(len(objective))
        values[columns], duals = _solve_over(columns, program, objective, least, penalty)
        reduced = objective.astype(float)
        for index in np.flatnonzero(duals):
            reduced += duals[index] * program.rows[index].weights
        gains = np.maximum(reduced, 0) * program.upper
        bound = float(gains.sum() - duals @ least)
        gains[columns] = 0
        helpful = np.flatnonzero(gains > EPSILON)
        if bound < floor - 1 or not len(helpful):
            break
        if len(helpful) > ADDED_COLUMNS:
            helpful = helpful[np.argpartition(helpful * 1e-9 - reduced[helpful], ADDED_COLUMNS)[:ADDED_COLUMNS]]
        columns = np.union1d(columns, helpful)
    return Relaxation(program, bound, values, reduced)


def _solve_over(
    columns: Integers, program: Program, objective: Integers, least: Reals, penalty: float
) -> tuple[Reals, Reals]:
    """Return the values and the duals. Any row may fall short at a penalty, so that there is always an answer."""
    height = len(least)
    weights = np.array([row.weights[columns] for row in program.rows], dtype=float).reshape(height, len(columns))
    upper = np.concatenate([program.upper[columns], np.full(height, np.inf)])
    costs = np.concatenate([-objective[columns], np.full(height, penalty)])
    model = _linear_model(np.hstack([weights, np.eye(height)]), least, upper, costs)
    solver = glop.ModelSolverHelper("glop")
    solver.set_solver_specific_parameters("use_preprocessing: false use_dual_simplex: true")
    solver.solve(model)
    if not solver.has_solution():  # Zero duals give a weak bound, but a true one.
        return np.zeros(len(columns)), np.zeros(height)
    return solver.variable_values()[: len(columns)], np.maximum(solver.dual_values(), 0)


def _linear_model(weights: Reals, least: Reals, upper: Reals, costs: Reals) -> glop.ModelBuilderHelper:
    """State the LP row by row. Handing over the whole matrix would import scipy, which takes longer than a brew."""
    model = glop.ModelBuilderHelper()
    add_variables: Callable[..., Any] = model.add_var_array_with_bounds  # Its stub's array types are wrong.
    numbers = add_variables(np.zeros_like(upper), upper, np.zeros(len(upper), bool), "").tolist()
    model.set_objective_coefficients(numbers, costs.tolist())
    variables = np.array([glop.Variable(model, number) for number in numbers], dtype=object)
    for row, bound in zip(weights, least.tolist(), strict=True):
        constraint, used = model.add_linear_constraint(), np.flatnonzero(row)
        model.set_constraint_lower_bound(constraint, bound)
        model.set_constraint_upper_bound(constraint, np.inf)
        model.add_terms_to_constraint(constraint, variables[used].tolist(), row[used].tolist())
    return model
