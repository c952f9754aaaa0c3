"""Fitting, on decks made up from the starter cards."""

import gzip
import json
from datetime import date, timedelta

import numpy as np
import pytest
from autograd import grad
from click.testing import CliRunner

from core.cards.pool import POOL_FILE
from core.cards.starter import starter_pool
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.network import Predictor
from core.tools.brew.scores.weights_file import Network, load_network
from training.__main__ import main
from training.decks import Deck, read_decks, representative, split_decks
from training.examples import DRAWN
from training.fit import LogLoss, Size, fit_network, initial_weights, prepare
from training.measure import spell_overlap

START = date(2024, 1, 1)
POOL = starter_pool()
TINY = Size(embedding=8, hidden=16, card_terms=200, commander_terms=50, epochs=60)
CARDS = card_features(POOL)
ARTIFACTS = {card.name: 1 for card in POOL.cards if "Artifact" in card.type_line and not card.identity}
DECKS = [Deck([name], ARTIFACTS) for name in ("Krenko, Mob Boss", "Talrand, Sky Summoner", "Edgar Markov")]


def deck_file(folder, decks):
    lines = [json.dumps({"commanders": deck.commanders, "cards": deck.cards}) for deck in decks]
    (folder / "decks.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    return folder / "decks.jsonl.gz"


def test_fitting_learns_what_an_unseen_commander_plays():
    unseen = [Deck(["Giada, Font of Hope"], ARTIFACTS)]
    fitted = fit_network(CARDS, DECKS * 2, TINY)
    unfitted = Network(fitted.names, initial_weights(fitted.names, TINY, np.random.default_rng(0)))
    assert spell_overlap(CARDS, unseen, Predictor(unfitted, CARDS).shares) < 0.6
    assert spell_overlap(CARDS, unseen, Predictor(fitted, CARDS).shares) > 0.9


def test_every_layers_gradient_agrees_with_finite_differences():
    random = np.random.default_rng(0)
    names, batch = prepare(CARDS, DECKS, TINY, random)
    weights = {layer: values.astype(float) for layer, values in initial_weights(names, TINY, random).items()}

    def loss(weights):
        return LogLoss(CARDS, names, np.random.default_rng(0))(weights, batch)  # The same draws each time.

    for layer, gradient in grad(loss)(weights).items():
        step = random.normal(0, 1e-7, gradient.shape)
        above, below = (loss(weights | {layer: weights[layer] + change}) for change in (step, -step))
        assert (above - below) / 2 == pytest.approx(np.sum(gradient * step), rel=1e-3), layer


def test_decks_take_the_pools_spellings_and_lose_what_it_lacks(tmp_path):
    decks = [Deck(["krenko, mob boss"], {"sol ring": 1, "No Such Card": 1}), Deck(["Nobody"], ARTIFACTS)]
    assert read_decks(deck_file(tmp_path, decks), POOL) == [Deck(["Krenko, Mob Boss"], {"Sol Ring": 1})]


def test_no_held_out_deck_is_fitted_on():
    decks = [Deck([f"Commander {n}"], {}) for n in range(200)]
    fitted, held_out = split_decks(decks)
    assert len(held_out) == 32 and sorted(deck.commanders for deck in fitted + held_out) == sorted(
        deck.commanders for deck in decks
    )


def test_tournament_lists_are_measured_only_against_later_ones():
    fitted, held_out = split_decks([Deck([f"Commander {n % 20}"], {}, START + timedelta(n)) for n in range(200)])
    assert max(deck.date for deck in fitted) < min(deck.date for deck in held_out)


def test_recent_lists_count_more_and_a_popular_commander_does_not_drown_the_rest():
    popular = [Deck(["Popular"], {}, START + timedelta(n)) for n in range(1000)]
    drawn, rare = representative([*popular, Deck(["Rare"], {}, START)])
    assert len(rare) == 1 and 10 < len(drawn) < 50
    assert np.median([(deck.date - START).days for deck in drawn]) > 650


def test_a_draw_stands_for_every_unplayed_card():
    """Weighting each drawn card by the inverse of its chance should count the cards that were not played."""
    random = np.random.default_rng(0)
    _, (example, *_) = prepare(CARDS, DECKS, TINY, random)
    example.difficulty = random.random(len(example.cards)).astype(np.float32) + 0.1
    draws = [example.draw(random) for _ in range(50)]
    counted = np.mean([np.exp(draw.sampling_correction[draw.played == 0]).sum() for draw in draws])
    assert counted == pytest.approx(len(example.commander.candidates) - len(ARTIFACTS), rel=0.05)
    assert {(len(draw.cards), draw.played.sum()) for draw in draws} == {(DRAWN, len(ARTIFACTS))}


def test_the_command_saves_a_network_and_measures_it(tmp_path):
    arguments = [str(tmp_path), str(deck_file(tmp_path, DECKS)), "--output", str(tmp_path)]
    assert "no card pool" in CliRunner().invoke(main, arguments).output
    POOL.save(tmp_path / POOL_FILE)
    output = CliRunner().invoke(main, [*arguments, "--hold-out", "--source", "duel"]).output
    assert "Fitted on 2 decks" in output and "Overlap on 1 held-out deck:" in output
    assert "mana value" in load_network(tmp_path / "duel.npz").names.card_features
