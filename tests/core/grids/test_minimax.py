"""One game's mixes, against nashpy and the definition of an equilibrium."""

import nashpy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core.grids.minimax import solve

SHAPES = st.tuples(st.integers(1, 7), st.integers(1, 7))
ANY_GAME = arrays(float, SHAPES, elements=st.integers(0, 1000).map(lambda n: n / 1000), fill=st.nothing())
TIED_GAME = arrays(float, SHAPES, elements=st.sampled_from([0.4, 0.5, 0.6]), fill=st.nothing())


@given(ANY_GAME | TIED_GAME)
def test_neither_side_gains_by_deviating_and_nashpy_agrees(game):
    best = solve(game)
    assert (best.mine.sum(), best.theirs.sum()) == pytest.approx((1, 1)) and min(*best.mine, *best.theirs) >= 0
    assert (best.mine @ game).min() >= best.value - 1e-7 and (game @ best.theirs).max() <= best.value + 1e-7
    mine, theirs = nashpy.Game(game).linear_program()
    assert best.value == pytest.approx(mine @ game @ theirs, abs=1e-6)


def test_interchangeable_decks_share_evenly():
    best = solve(np.array([[0.6, 0.4], [0.6, 0.4], [0.4, 0.6]]))
    assert best.mine == pytest.approx([0.25, 0.25, 0.5])
