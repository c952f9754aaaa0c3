"""This module groups lists that play the same spells, by average-linkage clustering.

Each list is a vector of its main deck's nonland copies, scaled to length 1, so that the dot product of two lists is
the share of spells that they have in common. A list's average likeness to a cluster is then its dot product with the
cluster's mean. So only a sample has to be compared pair by pair, and every other list joins the nearest mean.
"""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.cards.pool import Pool
from core.decklists.decklist import Decklist
from core.metagame.copies import copies_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Vectors: TypeAlias = "csr_array[np.float32]"

SAME_ARCHETYPE = 0.55
SAMPLE = 1_500
PASSES = 3  # Each pass samples the lists that the last one left out, and so finds rarer decks.
BLOCK = 500


def spell_vectors(lists: Sequence[Decklist], pool: Pool) -> Vectors:
    """Return a row of length 1 for each list. A list with no spells is described by its lands."""
    from scipy.sparse import csr_array  # Slow to import, and a Commander brew does without it.

    @cache
    def is_spell(name: str) -> bool:
        card = pool.find(name)
        return card is None or not card.is_land

    copies = copies_of(
        {name: count for name, count in each.main.items() if is_spell(name)} or each.main for each in lists
    )
    sizes = np.diff(copies.indptr)
    weights = np.repeat(1 / np.sqrt(np.maximum(sizes, 1), dtype=np.float32), sizes)
    return csr_array((weights, copies.indices, copies.indptr), shape=copies.shape)


def cluster(vectors: Vectors, cut: float = SAME_ARCHETYPE) -> list[list[int]]:
    """Return every row in one cluster, the largest first. Clusters join while they share `cut` on average."""
    clusters: list[list[int]] = []
    waiting = np.arange(vectors.shape[0])
    for _ in range(PASSES):
        if len(waiting) <= SAMPLE:
            clusters += _link(vectors, waiting, cut)
            return largest_first(clusters)
        sample = np.sort(np.random.default_rng(0).choice(waiting, SAMPLE, replace=False))
        found = [rows for rows in _link(vectors, sample, cut) if len(rows) > 1]
        placed = {row for rows in found for row in rows}
        waiting = np.array(join_nearest(vectors, found, [row for row in waiting.tolist() if row not in placed], cut))
        clusters += found
    return largest_first(clusters + [[row] for row in waiting.tolist()])


def largest_first(clusters: list[list[int]]) -> list[list[int]]:
    """Return the clusters by size, then by their first rows, with the rows of each in order."""
    return sorted(map(sorted, clusters), key=lambda rows: (-len(rows), rows[0]))


def means(vectors: Vectors, clusters: Sequence[Sequence[int]]) -> Vectors:
    """Return the mean of each cluster's rows."""
    from scipy.sparse import csr_array

    sizes = np.array([len(rows) for rows in clusters])
    weights = np.repeat(1 / sizes, sizes).astype(np.float32)
    entries = weights, np.concatenate(clusters), np.cumsum([0, *sizes])
    averaging: Vectors = csr_array(entries, shape=(len(clusters), vectors.shape[0]))
    return averaging @ vectors


def join_nearest(vectors: Vectors, clusters: list[list[int]], rows: list[int], least: float) -> list[int]:
    """Add each of the rows to its nearest cluster if they share at least that much, and return the other rows."""
    if not clusters:
        return rows
    centres = means(vectors, clusters).T.tocsr()
    left: list[int] = []
    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        shared = (vectors[np.array(block)] @ centres).toarray()
        for row, nearest, most in zip(block, shared.argmax(axis=1).tolist(), shared.max(axis=1).tolist(), strict=True):
            (clusters[nearest] if most >= least else left).append(row)
    return left


def most_typical(vectors: Vectors, rows: Sequence[int]) -> int:
    """Return the row that shares the most with the others on average. Of equals, it is the first."""
    own = vectors[np.array(rows)]
    return rows[int((own @ own.sum(axis=0, dtype=np.float64) / len(rows)).round(6).argmax())]


def _link(vectors: Vectors, rows: NDArray[np.intp], cut: float) -> list[list[int]]:
    """Cluster some rows exactly, from the distance between each pair of them."""
    from scipy.cluster.hierarchy import fcluster, linkage  # Slow to import, and a Commander brew does without it.

    if len(rows) < 2:
        return [[row] for row in rows.tolist()]
    own = vectors[rows]
    distances = []
    for start in range(0, len(rows), BLOCK):
        shared = (own[start : start + BLOCK] @ own[start:].T).toarray()
        distances += [1 - line[at + 1 :] for at, line in enumerate(shared)]
    tree = linkage(np.concatenate(distances).clip(0), method="average")
    clusters: dict[int, list[int]] = {}
    for row, label in zip(rows.tolist(), fcluster(tree, 1 - cut, criterion="distance").tolist(), strict=True):
        clusters.setdefault(label, []).append(row)
    return list(clusters.values())
