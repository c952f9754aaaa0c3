"""This module compares every list with the rest, in the order that leaves the best answer should time run out."""

import time
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from core.cards.bitset import members
from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.results import standing
from core.metagame.copies import Copies
from core.metagame.similarity import Similarity
from core.requests import Mode
from core.tools.dedup.rule import Rule

BATCH = 160
GRACE_SECONDS = 2.0  # For a first cover, even if reading the lists took all the time there was.


class DistinctLists(NamedTuple):
    """These are the lists that differ, the best-placed first. In a large field many are copies of another."""

    numbers: list[list[int]]  # Each one's number in the input, and then those of its copies.
    places: list[int]  # Each one's place among all the lists, from 0.


def distinct_lists(lists: Sequence[Decklist], rule: Rule) -> DistinctLists:
    """Gather the lists that have the same cards. One that is too short to be alike to its copy stands alone."""
    distinct = DistinctLists([], [])
    gathered: dict[Hashable, list[int]] = {}
    for place, number in enumerate(sorted(range(len(lists)), key=lambda number: standing(lists[number].result))):
        each = lists[number]
        side = each.side if rule.mode is Mode.bo3 else {}
        is_short = each.size + sum(side.values()) < rule.shared
        key = number if is_short else (_fingerprint(each.main), _fingerprint(side), *each.commanders)
        if key not in gathered:
            distinct.numbers.append(gathered.setdefault(key, []))
            distinct.places.append(place)
        gathered[key].append(number)
    return distinct


def _fingerprint(cards: dict[str, int]) -> tuple[str | int, ...]:
    """Return a zone's names in order and then their counts, which takes far less memory than a set of pairs."""
    names = sorted(cards)
    return *names, *map(cards.__getitem__, names)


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
