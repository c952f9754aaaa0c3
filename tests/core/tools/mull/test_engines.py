"""Which figures are exact and which are sampled, for both commands."""

import pytest

import core
from core import MullGuideRequest, MullRequest, Source

LIST = Source.of("17 Mountain\n12 Lightning Bolt\n11 Abrade")


@pytest.mark.parametrize(
    ("deck", "goal", "is_sampled"),
    [(None, "curve", False), (None, "start", False), (LIST, "start", False), (LIST, "curve", True)],
)
def test_only_the_curve_of_a_list_is_sampled(deck, goal, is_sampled):
    verdict = core.answer(MullRequest(hand="3 lands", deck=deck, goal=goal))
    guide = core.answer(MullGuideRequest(deck=deck, goal=goal))
    assert (verdict.standard_error > 0) == is_sampled
    assert any("estimated" in note for note in guide.notes) == is_sampled
    assert verdict.keep == pytest.approx(guide.play.keep_values["7"][3], abs=0.4 if is_sampled else 1e-9)


def test_real_cards_without_a_list_are_played_by_one_policy_on_both_sides():
    named = core.answer(MullRequest(hand="3 Mountain, 2 Abrade, 3, 4"))
    counted = core.answer(MullRequest(hand="3 lands"))
    assert named.standard_error > 0 and 0 < abs(named.mulligan - counted.mulligan) < 0.4
