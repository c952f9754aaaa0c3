"""This module compares every list with the rest, in the order that leaves the best answer should time run out."""

import time

from core.cards.bitset import members
from core.context import Context
from core.metagame.copies import Copies
from core.metagame.similarity import Similarity

BATCH = 160
GRACE_SECONDS = 2.0  # For a first cover, even if reading the lists took all the time there was.


def compare_lists(copies: Copies, shared: int, context: Context) -> list[int]:
    """Return for each list the set of lists that are alike to it, or 0 if there was no time to compare it.

    The lists that first come, first served would keep are compared first. They are few, and they cover all the rest.
    """
    similarity, alike = Similarity(copies, shared), [0] * copies.shape[0]
    uncovered = (1 << len(alike)) - 1
    grace_ends = time.monotonic() + GRACE_SECONDS
    while uncovered and (context.seconds_left or time.monotonic() < grace_ends):
        batch = members(uncovered)[: similarity.batch_size].tolist()
        for each, row in zip(batch, similarity.compare(batch), strict=True):
            alike[each] = row
            if uncovered & 1 << each:
                uncovered &= ~row
        context.progress("Comparing lists", 0, len(alike))

    waiting = [each for each in similarity.by_archetype().tolist() if not alike[each]]
    for start in range(0, len(waiting), BATCH):
        if not context.seconds_left:
            break
        context.progress("Comparing lists", len(alike) - len(waiting) + start, len(alike))
        batch = waiting[start : start + BATCH]
        for each, row in zip(batch, similarity.compare(batch), strict=True):
            alike[each] = row
    return alike
