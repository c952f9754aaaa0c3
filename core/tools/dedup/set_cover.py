"""This module covers some of the lists, the witnesses, with an integer programme that HiGHS solves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array

from core.cards.bitset import flags

PREFERENCE_NODES = 200  # A count, where a time would let the same input give other groups.
MOST_ENTRIES = 1_500_000  # Past this HiGHS overruns its time limit, and takes too much memory.


@dataclass(frozen=True)
class CoverSolution:
    kept: list[int] | None  # None if it found no cover in time.
    bound: int = 0


def fewest(alike: Sequence[int], witnesses: Sequence[int], seconds: float) -> CoverSolution:
    """Find the fewest lists that cover the witnesses."""
    candidates, covers = _columns(alike, witnesses)
    if covers is None:
        return CoverSolution(None)
    found = milp(
        np.ones(len(candidates)),
        constraints=[LinearConstraint(covers, lb=1)],
        integrality=np.ones(len(candidates), int),
        bounds=Bounds(0, 1),
        options={"time_limit": seconds, "mip_rel_gap": 0},
    )
    bound = math.ceil(max(found.mip_dual_bound or 0, 0) - 1e-6)
    return CoverSolution(None if found.x is None else candidates[found.x > 0.5].tolist(), bound)


def best_placed(
    alike: Sequence[int], witnesses: Sequence[int], places: Sequence[int], most: int, seconds: float
) -> CoverSolution:
    """Find at most that many lists that cover the witnesses, with the least product of their places."""
    candidates, covers = _columns(alike, witnesses)
    if covers is None:
        return CoverSolution(None)
    found = milp(
        np.log([places[candidate] + 2 for candidate in candidates]),
        constraints=[LinearConstraint(covers, lb=1), LinearConstraint(np.ones((1, len(candidates))), ub=most)],
        integrality=np.ones(len(candidates), int),
        bounds=Bounds(0, 1),
        options={"time_limit": seconds, "mip_rel_gap": 0, "node_limit": PREFERENCE_NODES},
    )
    return CoverSolution(None if found.x is None else candidates[found.x > 0.5].tolist())


def _columns(alike: Sequence[int], witnesses: Sequence[int]) -> tuple[NDArray[np.intp], "csr_array[np.uint8] | None"]:
    """Return the lists that no better-placed one makes needless, and which witnesses each of them covers."""
    patterns = np.zeros((len(alike), -(-len(witnesses) // 8)), np.uint8)
    for at, witness in enumerate(witnesses):
        patterns[:, at // 8] |= flags(alike[witness], len(alike)) << at % 8
    reached = np.flatnonzero(patterns.any(axis=1))
    _, firsts = np.unique(patterns[reached].view(f"V{patterns.shape[1]}"), return_index=True)
    candidates: list[int] = []
    rows: list[int] = []
    starts = [0]
    for candidate in np.sort(reached[firsts]).tolist():
        covered = np.flatnonzero(np.unpackbits(patterns[candidate], bitorder="little")).tolist()
        rivals = (1 << candidate) - 1
        for at in covered:
            if not (rivals := rivals & alike[witnesses[at]]):
                candidates.append(candidate)
                rows += covered
                starts.append(len(rows))
                break
        if len(rows) > MOST_ENTRIES:
            return np.array(candidates), None
    by_candidate = csr_array((np.ones(len(rows), np.uint8), rows, starts), shape=(len(candidates), len(witnesses)))
    return np.array(candidates), by_candidate.T.tocsr()
