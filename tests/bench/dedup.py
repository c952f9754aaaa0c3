"""Time and memory of /dedup, reading included, beside the plain method: python -m tests.bench.dedup"""

import json
import resource
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse.csgraph import connected_components

from core.context import Context
from core.dispatch import describe, solve
from core.requests import DedupRequest, Source
from tests.bench.fields import near_identical_lines, tournament_lines
from tests.bench.timing import timed
from tests.shared_data import full_data_folder

LINES_A_FILE = 10_000
BLOCK = 500


def request_for(lines, **options):
    files = (b"\n".join(lines[at : at + LINES_A_FILE]) for at in range(0, len(lines), LINES_A_FILE))
    return DedupRequest(lists=tuple(Source("", data) for data in files), **options)


def ours(make, count, shared=None):
    data, request = full_data_folder(), request_for(make(count), shared=shared)
    warm_up = request_for(tournament_lines(400))
    describe(warm_up, solve(warm_up, Context(data)))
    seconds, result = timed(solve, request, Context(data, deadline=time.monotonic() + 3_600))
    proof = "proven" if result.optimal else f"at least {result.lower_bound}"
    report = f"{timed(describe, request, result)[0]:.1f} s more for the report"
    return seconds, f"{result.decks:,} lists, {len(result.groups)} groups ({proof}): {seconds:.2f} s, {report}"


def plain_cover(lines):
    """Multiply a sparse matrix of (card, k-th copy) columns by blocks of itself, then run milp on each family."""
    columns, rows, held = {}, [], []
    for row, deck in enumerate(map(json.loads, lines)):
        for name, copies in (Counter(deck["main"]) + Counter(deck["side"])).items():
            rows += [row] * copies
            held += [columns.setdefault((name, copy), len(columns)) for copy in range(copies)]
    copies = sparse.csr_array((np.ones(len(rows), np.uint8), (rows, held)))
    # A dense block makes the product four times as fast as a sparse one.
    blocks = (copies[start : start + BLOCK].T.toarray(order="C") for start in range(0, len(lines), BLOCK))
    alike = sparse.vstack([sparse.csr_array((copies @ block >= 55).T) for block in blocks], format="csr")
    alike += sparse.eye_array(len(lines), dtype=bool)
    count, family_of = connected_components(alike, directed=False)
    return sum(plain_family(alike, np.flatnonzero(family_of == family)) for family in range(count))


def plain_family(alike, members):
    """Return the size of a family's smallest cover. Without the textbook's reductions, milp takes many minutes."""
    family = alike[members][:, members].toarray()
    if family.all(axis=1).any():
        return 1
    family = minimal_rows(family)  # Covering these lists covers the rest.
    family = ~minimal_rows(~family.T).T  # No other list covers more than one of these does.
    ones = np.ones(family.shape[1])
    return round(milp(ones, constraints=LinearConstraint(family, lb=1), integrality=ones, bounds=Bounds(0, 1)).fun)


def minimal_rows(matrix):
    """Return, once each, the rows that contain no other row."""
    packed, kept = np.packbits(matrix, axis=1), []
    for row in np.argsort(matrix.sum(axis=1)):
        if (packed[kept] & ~packed[row]).any(axis=1).all():
            kept.append(row)
    return matrix[kept]


def plain():
    seconds, groups = timed(plain_cover, tournament_lines())
    return seconds, f"The plain method on all, {groups} groups: {seconds:.0f} s"


def with_memory(work, *arguments):
    seconds, words = work(*arguments)
    print(f"{words}, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB", flush=True)
    return seconds


def alone(work, *arguments):
    """In a process of its own, so that the peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(with_memory, work, *arguments).result()


def main():
    for count in (200, 1_000):
        alone(ours, tournament_lines, count)
    seconds = alone(ours, tournament_lines, None)
    print("Sharing 65, then near-identical lists:", flush=True)
    alone(ours, tournament_lines, None, 65)
    alone(ours, near_identical_lines, 50_000)
    print(f"{alone(plain) / seconds:.1f} times as fast as the plain method")


if __name__ == "__main__":
    main()
