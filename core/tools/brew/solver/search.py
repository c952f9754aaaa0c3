"""Prove the same optimum as CP-SAT would over every column, while showing it only a few of them.

The search branches on the implications that the linear relaxation breaks, and while its bound is loose. Then CP-SAT
gets only the columns with the best reduced costs, and more of them only while the bound says that another could do
better.
"""

import heapq
import math
import time
from dataclasses import dataclass

import numpy as np

from core.tools.brew.solver.cp_sat import solve_columns
from core.tools.brew.solver.dominance import undominated
from core.tools.brew.solver.program import EPSILON, Flags, Inequality, Integers, Program, SolverOutcome
from core.tools.brew.solver.sifting import Relaxation, least_objective, relax

CORE_COLUMNS = 140
WIDENING = 4
MOST_BRANCHINGS = 150
MANY_COLUMNS = 500
MOST_NARROWINGS = 60
GRACE_SECONDS = 2.0  # For a first solution, when the time is already up.
ROUNDING = 1e-3  # Far more than the floating-point error in a bound, and far less than one unit of the objective.


def maximise(
    program: Program, objective: Integers, deadline: float, start: Integers | None = None, tolerance: int = 0
) -> SolverOutcome:
    """Return the best solution to within `tolerance`, or the best by the deadline. `start` is a known solution."""
    search = _Search(objective, deadline, tolerance, target=least_objective(program, objective))
    search.offer(start)
    search.branch_and_bound(program)
    return SolverOutcome(search.best, search.proven)


def may_be_feasible(program: Program) -> bool:
    """Test quickly, by the linear relaxation alone, whether there may be a solution. False is certain."""
    return relax(program, np.zeros_like(program.upper)).bound > -ROUNDING


@dataclass
class _Search:
    objective: Integers
    deadline: float
    tolerance: int
    target: int  # The least objective value that is still of interest.
    best: Integers | None = None
    proven: bool = True

    def offer(self, values: Integers | None) -> None:
        """Keep a solution if it is the best so far, and raise the target past it."""
        if values is None:
            return
        value = int(self.objective @ values)
        if value >= self.target:
            self.best, self.target = values, value + 1 + self.tolerance

    def gap(self, node: Relaxation) -> float:
        """Return how far the node's bound is above the target. Below zero, the node holds nothing of interest."""
        return node.bound + ROUNDING - self.target

    def branch_and_bound(self, program: Program) -> None:
        root = relax(program, self.objective)
        waiting = [(0, 0, root)]  # The best bound first, and of equals the newest.
        branchings = 0
        while waiting and self.proven:
            node = heapq.heappop(waiting)[-1]
            if self.gap(node) < 0:
                continue
            violated = program.violated(node.values)
            spent = branchings == MOST_BRANCHINGS or time.monotonic() > self.deadline
            if violated and spent:
                self.solve_core(node, widen=False)
                self.solve_core(root)
                return
            if violated:
                when, then = max(violated, key=lambda each: np.abs(node.reduced[each.when]) @ node.values[each.when])
                branches = [node.program.with_inequality(then), node.program.without(when)]
            elif spent or not (branches := self.narrowing(node, branchings)):
                self.solve_core(node)
                continue
            branchings += 1
            for side, branch in enumerate(branches):
                child = relax(branch, self.objective, node)
                heapq.heappush(waiting, (-math.floor(child.bound + ROUNDING), -2 * branchings - side, child))

    def narrowing(self, node: Relaxation, branchings: int) -> list[Program]:
        """Branch on a weighty column that is taken in part, if the gap is so wide that many others are useful."""
        if self.best is None:
            self.solve_core(node, widen=False)
        parts = np.abs(node.values - np.rint(node.values)) > EPSILON
        stakes = np.abs(self.objective) * (parts & (node.program.upper == 1))
        if self.useful(node).sum() < MANY_COLUMNS or branchings >= MOST_NARROWINGS or not stakes.any():
            return []
        column = np.arange(len(stakes)) == stakes.argmax()
        return [node.program.with_inequality(Inequality(column.view(np.int8), 1)), node.program.without(column)]

    def useful(self, node: Relaxation) -> Flags:
        """Tell for each column whether a solution that reaches the target could use it."""
        return (node.reduced >= -self.gap(node) - EPSILON) & (node.program.upper > 0)

    def solve_core(self, node: Relaxation, widen: bool = True) -> None:
        """Solve over the most promising columns and, if `widen`, over more until no other could help."""
        if node.program.allows(rounded := np.rint(node.values).astype(np.int64)):
            self.offer(rounded)
        count, tried = CORE_COLUMNS, np.zeros(len(self.objective), dtype=bool)
        while self.gap(node) >= 0:
            useful = self.useful(node)
            if tried.any() and widen and (useful & ~tried).any():
                useful = undominated(node, self.objective, useful, self.gap(node))
            if tried.any() and not (widen and (useful & ~tried).any()):
                return
            columns = node.promising(count, among=useful)
            columns = columns[useful[columns]]
            if not self.solve_columns(node.program, columns) or not useful.any():
                return
            tried[columns] = True
            count *= WIDENING

    def solve_columns(self, program: Program, columns: Integers) -> bool:
        """Run CP-SAT on these columns, and tell whether it finished in time."""
        seconds = max(self.deadline - time.monotonic(), GRACE_SECONDS if self.best is None else 0)
        if self.best is not None:
            program = program.with_inequality(Inequality(self.objective, self.target))
        outcome = solve_columns(program, self.objective, columns, seconds, self.tolerance)
        self.offer(outcome.values)
        self.proven &= outcome.proven
        return outcome.proven
