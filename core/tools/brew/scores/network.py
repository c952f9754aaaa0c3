"""A small neural network that estimates the share of a commander's decks that play a card.

A card and a commander each have an embedding: the sum of the vectors that were learnt for their terms. One hidden
layer reads the two embeddings, their product, the card's features and the commander's.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from core.cards.pool import Pool, per_pool
from core.tools.brew.scores.card_features import CardFeatures, card_features
from core.tools.brew.scores.commander_features import CommanderFeatures
from core.tools.brew.scores.term_index import Floats
from core.tools.brew.scores.weights_file import WEIGHTS_FILE, InputNames, Network, Weights, load_network


class FeatureMismatchError(Exception):
    """The weights were fitted to other features than the code computes."""


class FeatureArrays(NamedTuple):
    """The features for one commander, in the order of the network's weights."""

    cards: Floats  # A row for each card.
    commander: Floats


def log_odds(weights: Weights, features: FeatureArrays, card_embeddings: Floats, commander_embedding: Floats) -> Floats:
    """Run the network, and return the log odds that each card is played.

    Fitting differentiates this very function, so it keeps to operators, which autograd can trace.
    """
    # Scaling the product's weights by the commander is the same as scaling every card, and far less work.
    embedding_weights = weights["card_embedding"] + commander_embedding[:, None] * weights["embedding_product"]
    from_commander = (
        commander_embedding @ weights["commander_embedding"] + features.commander @ weights["commander_features"]
    )
    hidden = features.cards @ weights["card_features"]
    hidden += card_embeddings @ embedding_weights
    hidden += from_commander + weights["hidden_bias"]
    hidden *= hidden > 0  # ReLU.
    output: Floats = hidden @ weights["output"] + card_embeddings @ commander_embedding + weights["output_bias"]
    return output


def feature_arrays(names: InputNames, commander: CommanderFeatures) -> FeatureArrays:
    """Arrange the features of a commander and its candidates by name, or raise FeatureMismatchError."""
    of_cards, of_commander = commander.of_cards(), commander.of_commander()
    _check_names(names.card_features, of_cards)
    _check_names(names.commander_features, of_commander)
    rows = np.empty((len(of_cards), len(commander.candidates)), dtype=np.float32)
    for name, row in zip(names.card_features, rows, strict=True):
        of_cards[name].take(commander.candidates, out=row, mode="clip")  # The default mode makes an extra copy.
    return FeatureArrays(rows.T, np.array([of_commander[name] for name in names.commander_features], dtype=np.float32))


def _check_names(fitted: Collection[str], computed: Collection[str]) -> None:
    if sorted(fitted) != sorted(computed):
        raise FeatureMismatchError(
            f"The weights do not match the code's features. Only in the weights: {sorted({*fitted} - {*computed})}. "
            f"Only in the code: {sorted({*computed} - {*fitted})}. Fit them again, as training/README.md describes."
        )


def term_matrix(cards: CardFeatures, terms_by_kind: Mapping[str, Sequence[str]]) -> "csr_array[np.float32]":
    """Return a matrix with a row for each card and a column for each of these terms. A row's length is just under 1."""
    by_term = vstack([cards.indexes[kind].incidence(terms) for kind, terms in terms_by_kind.items()])
    by_card = by_term.T.tocsr()
    term_counts = np.diff(by_card.indptr)
    values = np.repeat(1 / np.sqrt(term_counts + 1, dtype=np.float32), term_counts)
    return csr_array((values, by_card.indices, by_card.indptr), shape=by_card.shape)


class Predictor:
    """A network applied to one pool, whose embeddings it computes once."""

    def __init__(self, network: Network, cards: CardFeatures) -> None:
        names, weights = network.names, network.weights
        self._network = network
        self._as_card: Floats = term_matrix(cards, names.card_terms) @ weights["card_terms"]
        self._as_commander: Floats = term_matrix(cards, names.commander_terms) @ weights["commander_terms"]

    def shares(self, commander: CommanderFeatures, features: FeatureArrays | None = None) -> Floats:
        """Estimate the share of the commander's decks that play each candidate, reusing `features` if given."""
        if features is None:
            features = feature_arrays(self._network.names, commander)
        commander_embedding = self._as_commander[commander.positions].mean(axis=0)
        odds = log_odds(self._network.weights, features, self._as_card[commander.candidates], commander_embedding)
        shares: Floats = 1 / (1 + np.exp(-odds.clip(-30, 30)))
        return shares


@per_pool
def shipped_predictor(pool: Pool) -> Predictor:
    """Return the network that comes with Deckhand, applied to this pool."""
    return Predictor(_shipped_network(), card_features(pool))


@cache
def _shipped_network() -> Network:
    return load_network(WEIGHTS_FILE)
