"""Fitting, on decks made up from the starter cards."""

import gzip
import json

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
from training.decks import AverageDeck, read_decks, split_decks
from training.examples import sample_example
from training.fit import LogLoss, choose_inputs, fit_network, initial_weights
from training.measure import spell_overlap

POOL = starter_pool()
CARDS = card_features(POOL)
ARTIFACTS = {card.name: 1 for card in POOL.cards if "Artifact" in card.type_line and not card.identity}
DECKS = [AverageDeck([name], ARTIFACTS) for name in ("Krenko, Mob Boss", "Talrand, Sky Summoner", "Edgar Markov")]


def deck_file(folder, decks):
    lines = [json.dumps({"commanders": deck.commanders, "cards": deck.cards}) for deck in decks]
    (folder / "decks.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    return folder / "decks.jsonl.gz"


def test_fitting_learns_what_an_unseen_commander_plays():
    unseen = [AverageDeck(["Giada, Font of Hope"], ARTIFACTS)]
    fitted = fit_network(CARDS, DECKS * 8, epochs_by_round=[8, 8])
    unfitted = Network(fitted.names, initial_weights(fitted.names, np.random.default_rng(0)))
    assert spell_overlap(CARDS, unseen, Predictor(unfitted, CARDS).shares) < 0.6
    assert spell_overlap(CARDS, unseen, Predictor(fitted, CARDS).shares) > 0.9


def test_every_layers_gradient_agrees_with_finite_differences():
    random = np.random.default_rng(0)
    names = choose_inputs(CARDS, DECKS)
    weights = {layer: values.astype(float) for layer, values in initial_weights(names, random).items()}
    batch = [sample_example(deck, CARDS, names, None, random) for deck in DECKS]

    def loss(weights):
        return LogLoss(CARDS, names, np.random.default_rng(0))(weights, batch)  # The same dropout each time.

    for layer, gradient in grad(loss)(weights).items():
        step = random.normal(0, 1e-7, gradient.shape)
        above, below = (loss(weights | {layer: weights[layer] + change}) for change in (step, -step))
        assert (above - below) / 2 == pytest.approx(np.sum(gradient * step), rel=1e-3), layer


def test_decks_take_the_pools_spellings_and_lose_what_it_lacks(tmp_path):
    decks = [AverageDeck(["krenko, mob boss"], {"sol ring": 1, "No Such Card": 1}), AverageDeck(["Nobody"], ARTIFACTS)]
    assert read_decks(deck_file(tmp_path, decks), POOL) == [AverageDeck(["Krenko, Mob Boss"], {"Sol Ring": 1})]


def test_no_held_out_deck_is_fitted_on():
    fitted, held_out = split_decks(range(200), held_out=50)
    assert len(held_out) == 50 and sorted(fitted + held_out) == list(range(200))


def test_the_command_saves_a_network_and_measures_it(tmp_path):
    arguments = [str(tmp_path), str(deck_file(tmp_path, DECKS)), "--output", str(tmp_path / "weights.npz")]
    assert "no card pool" in CliRunner().invoke(main, arguments).output
    POOL.save(tmp_path / POOL_FILE)
    assert "none to fit on" in CliRunner().invoke(main, arguments).output
    output = CliRunner().invoke(main, [*arguments, "--hold-out", "1"]).output
    assert "Fitted on 2 decks" in output and "Overlap on 1 held-out deck:" in output
    assert "mana value" in load_network(tmp_path / "weights.npz").names.card_features
