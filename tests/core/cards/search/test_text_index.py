"""The text index, against reading every text."""

from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from core.cards.search import text_index
from core.cards.search.text_index import TextIndex

LETTERS = "ab —"


@given(st.lists(st.text(LETTERS, max_size=12), max_size=20), st.text(LETTERS, max_size=6), st.data())
def test_it_finds_the_texts_that_hold_a_phrase(texts, phrase, data):
    with mock.patch.object(text_index, "TEXTS_AT_ONCE", 8):
        index = TextIndex.of(texts)
    across_texts = "".join(texts)[data.draw(st.integers(0, 30)) :][:6]
    for wanted in (phrase, across_texts, *texts):
        assert index.holding(wanted) == [position for position, text in enumerate(texts) if wanted in text]
