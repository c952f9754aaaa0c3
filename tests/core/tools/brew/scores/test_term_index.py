"""The term index, against the same sums done with sets."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.tools.brew.scores.term_index import Occurrences, TermIndex

TERMS = st.sampled_from("abcdef")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(TERMS, max_size=5), min_size=1, max_size=8), st.lists(TERMS, unique=True, min_size=1))
def test_the_index_agrees_with_sets(cards, asked):
    index = TermIndex(Occurrences.of(cards), len(cards))
    counts = {term: sum(term in card for card in cards) for term in "abcdef"}
    rarity = {term: math.log((len(cards) + 1) / count) / 8 for term, count in counts.items() if count >= 2}
    held = [rarity.keys() & card for card in cards]
    shared = [terms.intersection(asked) for terms in held]

    def norm(terms):
        return math.hypot(*(rarity.get(term, 0) for term in terms))

    assert sorted(index.terms_of([0, len(cards) - 1])) == sorted(held[0] | held[-1])
    assert index.incidence(asked).toarray().tolist() == [[term in terms for terms in held] for term in asked]
    rarest = [max(map(rarity.get, terms), default=0) for terms in shared]
    assert index.rarest_shared(asked) == pytest.approx(rarest, rel=1e-5)
    cosines = [norm(both) ** 2 / (norm(terms) * norm(asked) + 0.1) for both, terms in zip(shared, held, strict=True)]
    assert index.similarity(asked) == pytest.approx(cosines, rel=1e-5)
