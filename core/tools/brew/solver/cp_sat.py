"""Hand a program, or some of its columns, to CP-SAT.

The model is written straight into CP-SAT's protocol buffer: the `cp_model` wrapper imports pandas, which would nearly
double a worker's share of memory for this tool and slow every terminal command.
"""

from collections.abc import Sequence

import numpy as np
from ortools.sat.python import cp_model_helper as sat

from core.tools.brew.solver.program import Integers, Program, SolverOutcome

UNBOUNDED = 2**62
PRESOLVE_FROM_COLUMNS = 2000  # On fewer, presolve takes longer than the search.


def solve_columns(
    program: Program, objective: Integers, columns: Integers, seconds: float, tolerance: int = 0
) -> SolverOutcome:
    """Maximise over these columns, to within `tolerance`, with every other column at zero."""
    model = sat.CpModelProto()
    for upper in program.upper[columns].tolist():
        model.variables.add().domain.extend([0, upper])
    for row in program.rows:
        _add_row(model, row.weights[columns], row.least)
    for when, then in program.implications:
        if (triggers := when[columns]).any():
            switch = len(model.variables)
            model.variables.add().domain.extend([0, 1])
            _add_row(model, then.weights[columns], then.least, only_if=[switch])
            _add_row(model, -triggers.astype(np.int8), 0, only_if=[~switch])
    valued = np.flatnonzero(objective[columns])
    model.objective.vars.extend(valued.tolist())
    model.objective.coeffs.extend((-objective[columns][valued]).tolist())

    solver = sat.SolveWrapper()
    solver.set_parameters(_parameters(len(columns), seconds, tolerance))
    response = solver.solve(model)  # type: ignore[no-untyped-call]
    if response.status == sat.CpSolverStatus.MODEL_INVALID:
        raise ValueError(response.solution_info)
    if response.status not in (sat.CpSolverStatus.OPTIMAL, sat.CpSolverStatus.FEASIBLE):
        return SolverOutcome(None, proven=response.status == sat.CpSolverStatus.INFEASIBLE)
    values = np.zeros(len(objective), dtype=np.int64)
    values[columns] = list(response.solution)[: len(columns)]
    return SolverOutcome(values, proven=response.status == sat.CpSolverStatus.OPTIMAL)


def _add_row(model: sat.CpModelProto, weights: Integers, least: int, only_if: Sequence[int] = ()) -> None:
    used = np.flatnonzero(weights)
    constraint = model.constraints.add()
    constraint.enforcement_literal.extend(list(only_if))
    constraint.linear.vars.extend(used.tolist())
    constraint.linear.coeffs.extend(weights[used].tolist())
    constraint.linear.domain.extend([least, UNBOUNDED])


def _parameters(columns: int, seconds: float, tolerance: int) -> sat.SatParameters:
    parameters = sat.SatParameters()
    parameters.num_workers = 1
    parameters.catch_sigint_signal = False
    parameters.max_time_in_seconds = seconds
    parameters.absolute_gap_limit = tolerance
    parameters.cp_model_presolve = columns >= PRESOLVE_FROM_COLUMNS
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.add_lp_constraints_lazily = False
    return parameters
