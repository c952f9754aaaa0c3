"""Sampled values against exact ones, and what real cards do to a verdict."""

import numpy as np
import pytest

import core
from core import MullRequest, Source
from core.tools.mull.simulation.dealer import Dealer
from core.tools.mull.simulation.play.game_deck import GameDeck
from tests.stand_ins.cards import context_with, land, spell

FOREST = land("Forest", "G")


def limited_list(folder):
    """The list that a Limited deck of counts stands for."""
    spells = [spell(f"Spell {value}", f"{{{value}}}") for value in range(1, 7)]
    context_with(folder, [FOREST, *spells])
    lines = [f"{count} {card.name}" for count, card in zip((2, 6, 6, 4, 3, 2), spells, strict=True)]
    return Source.of("\n".join(["17 Forest", *lines]))


@pytest.mark.parametrize(("rule", "hand"), [("london", "3 lands"), ("london", "2 lands"), ("vancouver", "2L4S")])
def test_sampling_agrees_with_the_exact_figures_in_one_colour(tmp_path, rule, hand):
    exact = core.answer(MullRequest(hand=hand, rule=rule))
    sampled = core.answer(MullRequest(hand=hand, rule=rule, deck=limited_list(tmp_path)), data=tmp_path)
    assert sampled.keep - sampled.mulligan == pytest.approx(exact.keep - exact.mulligan, abs=3 * sampled.standard_error)
    assert 0 < sampled.standard_error < 0.3


def test_sol_ring_makes_two_lands_a_keep_in_commander():
    hands = [f"2 Forest, {card}, 3, 4, 4, 5" for card in ("Sol Ring", "5")]
    verdicts = [core.answer(MullRequest(hand=hand, format="commander")).verdict for hand in hands]
    assert verdicts == ["keep", "mulligan"]


@pytest.mark.parametrize("seat", ["play", "draw"])
def test_a_limited_list_keeps_two_to_five_lands_as_its_counts_do(tmp_path, seat):
    deck = limited_list(tmp_path)
    verdicts = [
        core.answer(MullRequest(hand=f"{n} lands", seat=seat, deck=deck), data=tmp_path).verdict for n in range(8)
    ]
    assert [lands for lands, verdict in enumerate(verdicts) if verdict == "keep"] == [2, 3, 4, 5]


def test_a_clear_verdict_takes_fewer_games_than_a_close_one(tmp_path):
    clear, close = (
        core.answer(MullRequest(hand=hand, deck=limited_list(tmp_path)), data=tmp_path)
        for hand in ("3 lands", "5 Forest, 3, 5")
    )
    assert abs(clear.keep - clear.mulligan) > abs(close.keep - close.mulligan)
    assert close.close and clear.standard_error > 1.5 * close.standard_error


def test_evened_shuffles_put_each_card_in_each_place_equally_often():
    deck = GameDeck((FOREST,) * 3 + tuple(spell(f"Spell {n}", "{1}") for n in range(9)), ())
    dealer = Dealer(deck, stream=(0,))
    deals = dealer.deal_with_lands(np.zeros(20_000, np.int64), 1)
    assert (np.sort(np.hstack([deals.hands, deals.libraries])) == np.sort(dealer.copies)).all()
    assert dealer.is_land[deals.libraries].mean(axis=0) == pytest.approx(3 / 11, abs=0.01)
    assert (deals.libraries == 1).mean(axis=0) == pytest.approx(8 / 9 / 11, abs=0.01)
    assert dealer.is_land[deals.libraries[:, :2]].all(axis=1).mean() == pytest.approx(3 * 2 / (11 * 10), abs=0.001)
