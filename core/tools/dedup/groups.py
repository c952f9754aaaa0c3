"""This module turns a cover into groups: which kept list each list joins, and how it differs from that."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.cards.bitset import members
from core.metagame.copies import Copies


def nearest_kept(copies: Copies, alike: Sequence[int], kept: Sequence[int]) -> list[int]:
    """Return for each list the kept one that shares the most cards with it. Of equals, it is the best placed."""
    kept_for = np.arange(copies.shape[0])
    most = np.zeros(copies.shape[0], np.int32)
    held = np.zeros(copies.shape[1], np.int16)
    for each in kept:
        if alike[each].bit_count() <= 1:
            continue
        near = members(alike[each])
        its_copies = copies.indices[copies.indptr[each] : copies.indptr[each + 1]]
        held[its_copies] = 1
        shared = np.asarray(copies[near] @ held)
        held[its_copies] = 0
        nearer = shared > most[near]
        kept_for[near[nearer]], most[near[nearer]] = each, shared[nearer]
    kept_for[list(kept)] = kept
    result: list[int] = kept_for.tolist()
    return result


def difference(cards: Mapping[str, int], kept: Mapping[str, int]) -> list[tuple[int, str]]:
    """Return what a list has more of than the kept one, then what it has fewer of, the largest changes first."""
    fewer = [(cards.get(name, 0) - copies, name) for name, copies in kept.items() if copies > cards.get(name, 0)]
    more = [(kept.get(name, 0) - copies, name) for name, copies in cards.items() if copies > kept.get(name, 0)]
    return [(-change, name) for change, name in sorted(more)] + sorted(fewer)


def difference_text(changes: Sequence[tuple[int, str]]) -> str:
    return ", ".join([f"{change:+} {name}" for change, name in changes])
