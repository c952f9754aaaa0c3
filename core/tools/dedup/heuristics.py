"""This module finds quick covers and a quick bound.

`alike[i]` is the bitset of the lists that are alike to list i, itself included.
"""

import heapq
from collections.abc import Iterable, Sequence

from core.cards.bitset import members


def covered_by(alike: Sequence[int], kept: Iterable[int]) -> int:
    """Return the set of lists that are alike to a kept one."""
    covered = 0
    for each in kept:
        covered |= alike[each]
    return covered


def first_come(alike: Sequence[int], order: Iterable[int]) -> list[int]:
    """Keep each list in turn, unless it is alike to one already kept."""
    kept, covered = [], 0
    for each in order:
        if not covered & 1 << each:
            kept.append(each)
            covered |= alike[each]
    return kept


def greedy(alike: Sequence[int], lists: int, start: Sequence[int] = ()) -> list[int]:
    """Complete a cover of `lists` with whichever covers the most that is left, then drop any that are not needed."""
    kept = list(start)
    left = lists & ~covered_by(alike, kept)
    useful = members(covered_by(alike, members(left).tolist())).tolist()
    heap = sorted((-(alike[each] & left).bit_count(), each) for each in useful)
    while left:
        promised, each = heapq.heappop(heap)
        gain = (alike[each] & left).bit_count()
        if gain == -promised:  # Gains only fall, so one that has not is still the largest.
            kept.append(each)
            left &= ~alike[each]
        elif gain:
            heapq.heappush(heap, (-gain, each))
    return _without_spares(alike, sorted(kept))


def _without_spares(alike: Sequence[int], kept: list[int]) -> list[int]:
    """Drop each kept list that the others make needless, the worst placed first."""
    before = [0]
    for each in kept:
        before.append(before[-1] | alike[each])
    needed, after = [], 0
    for at, each in reversed(list(enumerate(kept))):
        if alike[each] & ~(before[at] | after):
            needed.append(each)
            after |= alike[each]
    return needed[::-1]


def packing(alike: Sequence[int], order: Iterable[int]) -> list[int]:
    """Return lists no two of which one list can cover. Every cover has at least as many."""
    apart, reached = [], 0
    for each in order:
        if not alike[each] & reached:
            apart.append(each)
            reached |= alike[each]
    return apart
