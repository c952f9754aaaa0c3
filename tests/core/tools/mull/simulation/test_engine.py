"""Sampled values against exact ones, and what real cards do to a verdict."""

import pytest

import core
from core import MullRequest, Source
from tests.stand_ins.cards import context_with, land, spell

FOREST = land("Forest", "G")


@pytest.mark.parametrize(("rule", "hand"), [("london", "3 lands"), ("london", "2 lands"), ("vancouver", "2L4S")])
def test_sampling_agrees_with_the_exact_figures_in_one_colour(tmp_path, rule, hand):
    spells = [spell(f"Spell {value}", f"{{{value}}}") for value in range(1, 7)]
    lines = ["17 Forest", *(f"{count} {card.name}" for count, card in zip((2, 6, 6, 4, 3, 2), spells, strict=True))]
    context_with(tmp_path, [FOREST, *spells])
    exact = core.answer(MullRequest(hand=hand, rule=rule))
    sampled = core.answer(MullRequest(hand=hand, rule=rule, deck=Source.of("\n".join(lines))), data=tmp_path)
    assert sampled.keep - sampled.mulligan == pytest.approx(exact.keep - exact.mulligan, abs=3 * sampled.standard_error)
    assert 0 < sampled.standard_error < 0.3


def test_sol_ring_makes_two_lands_a_keep_in_commander():
    hands = [f"2 Forest, {card}, 3, 4, 4, 5" for card in ("Sol Ring", "5")]
    verdicts = [core.answer(MullRequest(hand=hand, format="commander")).verdict for hand in hands]
    assert verdicts == ["keep", "mulligan"]
