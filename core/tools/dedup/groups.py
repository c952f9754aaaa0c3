"""From a cover to groups: who belongs with which kept list, and how they differ from it."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.cards.bitset import members
from core.metagame.copies import Copies


def nearest_kept(copies: Copies, alike: Sequence[int], kept: Sequence[int]) -> list[int]:
    """For each list, the kept one alike to it that shares the most cards with it; of equals, the best placed."""
    home = np.arange(copies.shape[0])
    most = np.zeros(copies.shape[0], np.int32)
    held = np.zeros(copies.shape[1], np.int16)
    for each in kept:
        if alike[each].bit_count() <= 1:
            continue
        near = members(alike[each])
        its_copies = copies.indices[copies.indptr[each] : copies.indptr[each + 1]]
        held[its_copies] = 1
        shared = copies[near] @ held
        held[its_copies] = 0
        nearer = shared > most[near]
        home[near[nearer]], most[near[nearer]] = each, shared[nearer]
    home[list(kept)] = kept
    homes: list[int] = home.tolist()
    return homes


def difference(cards: Mapping[str, int], kept: Mapping[str, int]) -> list[tuple[int, str]]:
    """What a list has more of than the kept one, then what it has fewer of, largest changes first."""
    fewer = [(cards.get(name, 0) - copies, name) for name, copies in kept.items() if copies > cards.get(name, 0)]
    more = [(kept.get(name, 0) - copies, name) for name, copies in cards.items() if copies > kept.get(name, 0)]
    return [(-change, name) for change, name in sorted(more)] + sorted(fewer)


def difference_text(changes: Sequence[tuple[int, str]]) -> str:
    return ", ".join([f"{change:+} {name}" for change, name in changes])
