"""Fit a network by minimising the log loss of "this deck plays this card". autograd supplies the gradients."""

import logging
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd import value_and_grad
from autograd.extend import defvjp, primitive
from scipy.sparse import csr_array

from core.tools.brew.scores.card_features import CardFeatures
from core.tools.brew.scores.commander_features import CommanderFeatures
from core.tools.brew.scores.network import FeatureArrays, Predictor, deck_term_row, log_odds, name_matrix, term_matrix
from core.tools.brew.scores.term_index import Floats
from core.tools.brew.scores.weights_file import InputNames, Network, Weights
from training.decks import Deck, representative
from training.examples import Example, commanders_of, examples_of
from training.neighbours import near_misses
from training.optimiser import AdamW
from training.vocabulary import commonest_terms

SEED = 7
BATCH_SIZE = 12
EPOCHS_BETWEEN_REVIEWS = 4
WEIGHT_DECAY = {"card_terms": 0.7, "cards": 0.7, "commander_terms": 1.2, "deck_terms": 0.6}
DEFAULT_WEIGHT_DECAY = 0.02
COMMANDER_TERM_DROPOUT = 0.3
INITIAL_SPREAD = 0.08
INITIAL_LOG_ODDS = -6  # A deck plays about one candidate in 400.
LEAST_COMMANDERS = 3  # A card or a deck term has a vector only if so many commanders' decks have it.

log = logging.getLogger(__name__)

# autograd does not know scipy's sparse matrices, so it is told that the gradient of a product is by the transpose.
sparse_product = primitive(lambda matrix, dense: matrix @ dense)
defvjp(sparse_product, None, lambda _product, matrix, _dense: lambda gradient: matrix.T @ gradient)


@dataclass(frozen=True)
class Size:
    """This says how large a network is, and how long it is fitted."""

    embedding: int
    hidden: int
    card_terms: int
    commander_terms: int
    epochs: int


LARGE = Size(embedding=48, hidden=64, card_terms=5_000, commander_terms=2_500, epochs=12)
SMALL = Size(embedding=32, hidden=48, card_terms=1_500, commander_terms=1_200, epochs=6)


def fit_network(cards: CardFeatures, decks: Sequence[Deck], size: Size) -> Network:
    """Fit a new network to these decks. The same input gives the same network."""
    random = np.random.default_rng(SEED)
    names, examples = prepare(cards, decks, size, random)
    return fit_examples(cards, names, examples, size, random)


def prepare(
    cards: CardFeatures, decks: Sequence[Deck], size: Size, random: np.random.Generator
) -> tuple[InputNames, list[Example]]:
    """Choose the inputs and make the examples. A deck with a playbook entry is also learnt without it."""
    groups = representative(decks)
    first_decks = [group[0] for group in groups]
    legal = cards.is_scored.copy()
    if any(deck.date for deck in decks):  # Tournament lists may be of a format with a ban list of its own.
        legal[[cards.pool.position[name] for deck in decks for name in deck.cards]] = True
        legal &= ~cards.is_basic
    guided, unguided = (commanders_of(cards, first_decks, playbook, legal) for playbook in (True, False))
    names = choose_inputs(cards, groups, guided, size)
    examples: list[Example] = []
    for group, with_playbook, without, missed in zip(
        groups, guided, unguided, near_misses(cards, first_decks, guided), strict=True
    ):
        if group[0].date:  # A commander's many lists show its lesser cards themselves.
            missed[:] = 0
        if with_playbook.strategy.key_cards:
            examples += examples_of(with_playbook, group[::2], missed, names, random)
            examples += examples_of(without, group[1::2] or group, missed, names, random)
        else:
            examples += examples_of(without, group, missed, names, random)
    log.info("Made %d examples", len(examples))
    return names, examples


def fit_examples(
    cards: CardFeatures, names: InputNames, examples: Sequence[Example], size: Size, random: np.random.Generator
) -> Network:
    """Start from random weights, and improve them batch by batch."""
    network = Network(names, initial_weights(names, size, random))
    loss_and_gradients = value_and_grad(LogLoss(cards, names, random))
    decay = dict.fromkeys(network.weights, DEFAULT_WEIGHT_DECAY) | WEIGHT_DECAY
    optimiser = AdamW(network.weights, decay, size.epochs * math.ceil(len(examples) / BATCH_SIZE))
    for epoch in range(size.epochs):
        if epoch % EPOCHS_BETWEEN_REVIEWS == 1:
            predictor = Predictor(network, cards)
            for example in examples:
                example.review(predictor)
        shuffled = [examples[index] for index in random.permutation(len(examples))]
        total_loss = 0.0
        for start in range(0, len(shuffled), BATCH_SIZE):
            loss, gradients = loss_and_gradients(network.weights, shuffled[start : start + BATCH_SIZE])
            optimiser.step(gradients)
            total_loss += loss
        log.info("Epoch %d of %d: loss %.1f a deck", epoch + 1, size.epochs, total_loss / len(examples))
    return network


def choose_inputs(
    cards: CardFeatures, groups: Sequence[Sequence[Deck]], commanders: Sequence[CommanderFeatures], size: Size
) -> InputNames:
    """Choose the network's inputs: every feature that the code computes, and what is commonest in these decks."""
    played = [name for group in groups for name in {name for deck in group for name in deck.cards}]
    deck_terms = [term for commander in commanders for term in commander.deck_terms()]
    leading = [position for commander in commanders for position in commander.positions]
    return InputNames(
        card_terms=commonest_terms(cards, [cards.pool.position[name] for name in played], size.card_terms),
        cards=_common(played),
        commander_terms=commonest_terms(cards, leading, size.commander_terms, left_out=("subtype",)),
        deck_terms=_common(deck_terms),
        card_features=list(commanders[0].of_cards()),
        commander_features=list(commanders[0].of_commander()),
    )


def _common(names: Sequence[str]) -> list[str]:
    return sorted(name for name, count in Counter(names).items() if count >= LEAST_COMMANDERS)


def initial_weights(names: InputNames, size: Size, random: np.random.Generator) -> Weights:
    """Return small random weights for a network with these inputs."""
    shapes = {
        "card_terms": (sum(map(len, names.card_terms.values())), size.embedding),
        "commander_terms": (sum(map(len, names.commander_terms.values())), size.embedding),
        "key_cards": (size.embedding, size.embedding),
        "card_features": (len(names.card_features), size.hidden),
        "commander_features": (len(names.commander_features), size.hidden),
        "card_embedding": (size.embedding, size.hidden),
        "embedding_product": (size.embedding, size.hidden),
        "commander_embedding": (size.embedding, size.hidden),
        "hidden_bias": (size.hidden,),
        "output": (size.hidden, 1),
    }
    weights = {layer: random.normal(0, INITIAL_SPREAD, shape).astype(np.float32) for layer, shape in shapes.items()}
    return weights | {
        "cards": np.zeros((len(names.cards), size.embedding), np.float32),
        "deck_terms": np.zeros((len(names.deck_terms), size.embedding), np.float32),
        "output_bias": np.full(1, INITIAL_LOG_ODDS, np.float32),
    }


class LogLoss:
    """This is the function that fitting minimises.

    Each call draws cards anew, and hides some of the commanders' terms.
    """

    def __init__(self, cards: CardFeatures, names: InputNames, random: np.random.Generator) -> None:
        self._names = names
        self._card_terms = term_matrix(cards, names.card_terms)
        self._own_vectors = name_matrix(cards, names.cards)
        self._commander_terms = term_matrix(cards, names.commander_terms)
        self._random = random

    def __call__(self, weights: Weights, batch: Sequence[Example]) -> Any:
        """Return the log loss, summed over every card of every example."""
        weights = dict(weights.items())  # autograd traces every look-up in the dict that it passes, which is slow.
        draws = [example.draw(self._random) for example in batch]
        cards, card_features, played, correction = map(np.stack, zip(*draws, strict=True))
        key_cards = [np.array(example.commander.strategy.key_cards, int) for example in batch]
        # Examples share many of their cards, and embedding cards is the slowest step, so each is embedded once.
        distinct = np.unique(np.concatenate([cards.ravel(), *key_cards]))
        embeddings = sparse_product(self._card_terms[distinct], weights["card_terms"])
        embeddings += sparse_product(self._own_vectors[distinct], weights["cards"])
        card_embeddings = sparse_product(_picking(distinct, cards.ravel()), embeddings).reshape((*cards.shape, -1))

        own_terms = [self._commander_terms[example.commander.positions].toarray().mean(axis=0) for example in batch]
        deck_terms = [deck_term_row(self._names, example.commander) for example in batch]
        key_means = np.array([np.isin(distinct, keys) / max(len(keys), 1) for keys in key_cards], np.float32)
        commander_embeddings = (
            self._dropped_out(own_terms) @ weights["commander_terms"]
            + self._dropped_out(deck_terms) @ weights["deck_terms"]
            + key_means @ embeddings @ weights["key_cards"]
        ).reshape((len(batch), 1, -1))

        features = FeatureArrays(card_features, np.stack([example.commander_features for example in batch]))
        odds = log_odds(weights, features, card_embeddings, commander_embeddings) + correction
        return anp.sum(anp.logaddexp(0, odds) - played * odds)

    def _dropped_out(self, rows: Sequence[Floats]) -> Floats:
        terms = np.array(rows)
        kept = self._random.random(terms.shape) > COMMANDER_TERM_DROPOUT
        scaled: Floats = terms * kept / np.float32(1 - COMMANDER_TERM_DROPOUT)
        return scaled


def _picking(distinct: np.ndarray, wanted: np.ndarray) -> "csr_array[np.float32]":
    """Return the matrix that picks the wanted rows. Its gradient is many times quicker than that of indexing."""
    ones, starts = np.ones(len(wanted), np.float32), np.arange(len(wanted) + 1)
    return csr_array((ones, np.searchsorted(distinct, wanted), starts), shape=(len(wanted), len(distinct)))
