"""Fit the network by minimising the log loss of "this deck plays this card". autograd supplies the gradients."""

import logging
import math
from collections.abc import Sequence
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd import value_and_grad
from autograd.extend import defvjp, primitive

from core.tools.brew.scores.card_features import CardFeatures
from core.tools.brew.scores.network import Predictor, log_odds, term_matrix
from core.tools.brew.scores.term_index import Floats
from core.tools.brew.scores.weights_file import InputNames, Network, Weights
from training.decks import AverageDeck
from training.examples import Example, sample_example
from training.optimiser import AdamW
from training.vocabulary import commonest_terms

SEED = 7
EMBEDDING_SIZE, HIDDEN_SIZE = 32, 96
CARD_TERMS, COMMANDER_TERMS = 7_000, 2_500
EPOCHS_BY_ROUND = (2, 4, 4, 4)  # Each round samples its examples afresh, with what the network has learnt so far.
BATCH_SIZE = 4
WEIGHT_DECAY = {"card_terms": 0.25, "commander_terms": 0.5}
DEFAULT_WEIGHT_DECAY = 0.02
COMMANDER_TERM_DROPOUT = 0.3
INITIAL_SPREAD = 0.08
INITIAL_LOG_ODDS = -6  # A deck plays about one candidate in 400.

log = logging.getLogger(__name__)

# autograd does not know scipy's sparse matrices, so it is told that the gradient of a product is by the transpose.
sparse_product = primitive(lambda matrix, dense: matrix @ dense)
defvjp(sparse_product, None, lambda _product, matrix, _dense: lambda gradient: matrix.T @ gradient)


def fit_network(
    cards: CardFeatures, decks: Sequence[AverageDeck], epochs_by_round: Sequence[int] = EPOCHS_BY_ROUND
) -> Network:
    """Fit a new network to these decks. The same input gives the same network."""
    random = np.random.default_rng(SEED)
    names = choose_inputs(cards, decks)
    network = Network(names, initial_weights(names, random))
    loss_and_gradients = value_and_grad(LogLoss(cards, names, random))
    decay = dict.fromkeys(network.weights, DEFAULT_WEIGHT_DECAY) | WEIGHT_DECAY
    optimiser = AdamW(network.weights, decay, sum(epochs_by_round) * math.ceil(len(decks) / BATCH_SIZE))
    predictor = None
    for round_number, epochs in enumerate(epochs_by_round, start=1):
        examples = [sample_example(deck, cards, names, predictor, random) for deck in decks]
        for _ in range(epochs):
            total_loss = 0.0
            for batch in _shuffled_batches(examples, random):
                loss, gradients = loss_and_gradients(network.weights, batch)
                optimiser.step(gradients)
                total_loss += loss
            log.info("Round %d of %d: loss %.1f a deck", round_number, len(epochs_by_round), total_loss / len(decks))
        predictor = Predictor(network, cards)
    return network


def choose_inputs(cards: CardFeatures, decks: Sequence[AverageDeck]) -> InputNames:
    """Choose the network's inputs: every feature that the code computes, and the terms commonest in these decks."""
    position = cards.pool.position
    played = [position[name] for deck in decks for name in deck.cards]
    commanders = [position[name] for deck in decks for name in deck.commanders]
    any_commander = decks[0].commander_features(cards)
    return InputNames(
        card_terms=commonest_terms(cards, played, CARD_TERMS),
        commander_terms=commonest_terms(cards, commanders, COMMANDER_TERMS),
        card_features=list(any_commander.of_cards()),
        commander_features=list(any_commander.of_commander()),
    )


def initial_weights(names: InputNames, random: np.random.Generator) -> Weights:
    """Return small random weights for a network with these inputs."""
    shapes = {
        "card_terms": (sum(map(len, names.card_terms.values())), EMBEDDING_SIZE),
        "commander_terms": (sum(map(len, names.commander_terms.values())), EMBEDDING_SIZE),
        "card_features": (len(names.card_features), HIDDEN_SIZE),
        "commander_features": (len(names.commander_features), HIDDEN_SIZE),
        "card_embedding": (EMBEDDING_SIZE, HIDDEN_SIZE),
        "embedding_product": (EMBEDDING_SIZE, HIDDEN_SIZE),
        "commander_embedding": (EMBEDDING_SIZE, HIDDEN_SIZE),
        "hidden_bias": (HIDDEN_SIZE,),
        "output": (HIDDEN_SIZE,),
    }
    weights = {layer: random.normal(0, INITIAL_SPREAD, shape).astype(np.float32) for layer, shape in shapes.items()}
    return weights | {"output_bias": np.full(1, INITIAL_LOG_ODDS, np.float32)}


class LogLoss:
    """The function that fitting minimises. Each call hides some of the commanders' terms at random (dropout)."""

    def __init__(self, cards: CardFeatures, names: InputNames, random: np.random.Generator) -> None:
        self._card_terms = term_matrix(cards, names.card_terms)
        self._commander_terms = term_matrix(cards, names.commander_terms)
        self._random = random

    def __call__(self, weights: Weights, batch: Sequence[Example]) -> Any:
        """Return the log loss, summed over every card of every example."""
        weights = dict(weights.items())  # autograd traces every look-up in the dict that it passes, which is slow.
        # Examples share many of their cards, and embedding cards is the slowest step, so each is embedded once.
        batch_cards = np.unique(np.concatenate([example.cards for example in batch]))
        card_embeddings = sparse_product(self._card_terms[batch_cards], weights["card_terms"])
        commander_embeddings = self._terms_after_dropout(batch) @ weights["commander_terms"]
        total = 0
        for row, example in enumerate(batch):
            embeddings = card_embeddings[np.searchsorted(batch_cards, example.cards)]
            odds = log_odds(weights, example.features, embeddings, commander_embeddings[row])
            odds = odds + example.sampling_correction
            total += anp.sum(anp.logaddexp(0, odds) - example.played * odds)
        return total

    def _terms_after_dropout(self, batch: Sequence[Example]) -> Floats:
        terms = np.array([self._commander_terms[example.commanders].toarray().mean(axis=0) for example in batch])
        kept = self._random.random(terms.shape) > COMMANDER_TERM_DROPOUT
        scaled: Floats = terms * kept / np.float32(1 - COMMANDER_TERM_DROPOUT)
        return scaled


def _shuffled_batches(examples: Sequence[Example], random: np.random.Generator) -> list[list[Example]]:
    shuffled = [examples[index] for index in random.permutation(len(examples))]
    return [shuffled[start : start + BATCH_SIZE] for start in range(0, len(shuffled), BATCH_SIZE)]
