"""Find the columns that a better solution can do without, because too many others are at least as good in every way."""

import numpy as np

from core.tools.brew.solver.program import EPSILON, Flags, Integers
from core.tools.brew.solver.sifting import Relaxation

RIVALS = 150  # Of each kind, only the best are tried as rivals, which bounds the work.


def undominated(node: Relaxation, objective: Integers, useful: Flags, gap: float) -> Flags:
    """Return the useful columns whose reduced cost, with that of all that dominate them, fits in the gap.

    Some best solution uses a column only with all that dominate it. On a tight budget this spares the solver
    thousands of cheap, weak cards that differ in nothing that matters.
    """
    program = node.program
    columns = np.flatnonzero(useful[: program.first_auxiliary])
    if not len(columns):
        return useful
    columns = columns[np.argsort(-node.reduced[columns], kind="stable")]
    rows = [row.weights[columns] for row in (*program.rows, *(each.then for each in program.implications))]
    counted = [row for row in rows if row.dtype == np.int8] + [each.when[columns] for each in program.implications]
    graded = np.array([objective[columns], *(row for row in rows if row.dtype != np.int8)])
    signatures = np.array([np.zeros(len(columns)), *counted], np.int8).T.copy()
    kinds = np.unique(signatures.view(f"V{signatures.shape[1]}").ravel(), return_inverse=True)[1]
    loss = np.maximum(-node.reduced[columns], 0)
    kept = useful.copy()
    for kind in np.flatnonzero(np.bincount(kinds) > 1):
        alike = np.flatnonzero(kinds == kind)
        rivals = alike[:RIVALS]
        dominates = (graded[:, None, rivals] >= graded[:, alike, None]).all(axis=0) & (rivals < alike[:, None])
        kept[columns[alike]] = loss[alike] + dominates @ loss[rivals] <= gap + EPSILON
    return kept
