"""Likeness and covers, against plain counting and brute force."""

import math
import random
from collections import Counter
from itertools import combinations
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from core.context import Context
from core.metagame import similarity
from core.metagame.copies import copies_of
from core.tools.dedup.comparing import compare_lists
from core.tools.dedup.cover import hurried_cover, minimum_cover
from core.tools.dedup.heuristics import covered_by

DECKS = st.lists(st.dictionaries(st.sampled_from("ABCDEFG"), st.integers(1, 9)).map(Counter), min_size=1, max_size=70)


def graph(size, density, seed):
    dice, alike = random.Random(seed), [1 << at for at in range(size)]
    for one, other in combinations(range(size), 2):
        if dice.random() < density:
            alike[one] |= 1 << other
            alike[other] |= 1 << one
    return alike


GRAPHS = st.builds(graph, st.integers(1, 13), st.sampled_from([0.1, 0.2, 0.35, 0.6]), st.integers(0, 999))


def covers(alike, kept):
    return covered_by(alike, kept) == (1 << len(alike)) - 1


def smallest_covers(alike):
    by_size = ([c for c in combinations(range(len(alike)), size) if covers(alike, c)] for size in range(len(alike) + 1))
    return next(filter(None, by_size))


@given(DECKS, st.integers(1, 25), st.sampled_from([3, 1_000]), st.sampled_from([0, 1]))
def test_likeness_is_the_count_of_shared_cards(decks, shared, stored, candidates):
    with mock.patch.multiple(similarity, STORED_COPIES=stored, MOST_CANDIDATES=candidates, BATCH_WORDS=4):
        rows = compare_lists(copies_of(decks), shared, Context())
    assert rows == [
        sum(1 << j for j, other in enumerate(decks) if i == j or (one & other).total() >= shared)
        for i, one in enumerate(decks)
    ]


@given(GRAPHS)
def test_the_cover_is_the_best_placed_of_the_smallest(alike):
    def places(kept):
        return math.prod(at + 2 for at in kept)

    cover, best = minimum_cover(alike, Context()), smallest_covers(alike)
    assert covers(alike, cover.kept) and len(cover.kept) == cover.lower_bound == len(best[0])
    assert places(cover.kept) == min(map(places, best))


@given(GRAPHS, st.integers(1, 13))
def test_out_of_time_there_is_still_a_cover_and_a_true_bound(alike, compared):
    fewest = len(smallest_covers(alike)[0])
    partly = [row if at < compared else 0 for at, row in enumerate(alike)]
    for cover in (minimum_cover(alike, Context(deadline=0)), hurried_cover(partly)):
        assert covers(alike, cover.kept) and cover.lower_bound <= fewest <= len(cover.kept)
