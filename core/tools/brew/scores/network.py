"""A small neural network estimates the share of a commander's decks that play a card.

A card and a commander each have an embedding: the sum of the vectors that were learnt for their terms. One hidden
layer reads the two embeddings, their product, the card's features and the commander's.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core.cards.pool import Pool, kept
from core.tools.brew.scores.card_features import CardFeatures, card_features
from core.tools.brew.scores.commander_features import CommanderFeatures
from core.tools.brew.scores.term_index import Floats, Positions
from core.tools.brew.scores.weights_file import WEIGHTS_FOLDER, InputNames, Network, Weights, load_network

if TYPE_CHECKING:
    from scipy.sparse import csr_array

OWN_VECTOR_WEIGHT = 0.3  # Against a card's terms, whose weights make a row of length 1.
DECK_TERM_WEIGHT = 0.25


class FeatureMismatchError(Exception):
    """The weights were fitted to other features than the code computes."""


class FeatureArrays(NamedTuple):
    """These are the features for one commander, in the order of the network's weights."""

    cards: Floats  # A row for each card.
    commander: Floats  # One row.


def log_odds(weights: Weights, features: FeatureArrays, card_embeddings: Floats, commander_embedding: Floats) -> Floats:
    """Run the network, and return the log odds that each card is played. The commander's embedding is one row.

    Fitting differentiates this very function, so it keeps to what autograd can trace. It passes several commanders at
    once, along a first axis.
    """
    commander_column = commander_embedding.swapaxes(-1, -2)
    # Scaling the product's weights by the commander is the same as scaling every card, and far less work.
    embedding_weights = weights["card_embedding"] + commander_column * weights["embedding_product"]
    from_commander = (
        commander_embedding @ weights["commander_embedding"] + features.commander @ weights["commander_features"]
    )
    hidden = features.cards @ weights["card_features"]
    hidden += card_embeddings @ embedding_weights
    hidden += from_commander + weights["hidden_bias"]
    hidden *= hidden > 0  # ReLU.
    column: Floats = hidden @ weights["output"] + card_embeddings @ commander_column + weights["output_bias"]
    return column.reshape(column.shape[:-1])


def feature_arrays(names: InputNames, commander: CommanderFeatures) -> FeatureArrays:
    """Arrange the features of a commander and its candidates by name, or raise FeatureMismatchError."""
    of_cards, of_commander = commander.of_cards(), commander.of_commander()
    _check_names(names.card_features, of_cards)
    _check_names(names.commander_features, of_commander)
    rows = np.empty((len(of_cards), len(commander.candidates)), dtype=np.float32)
    for name, row in zip(names.card_features, rows, strict=True):
        of_cards[name].take(commander.candidates, out=row, mode="clip")  # The default mode makes an extra copy.
    return FeatureArrays(rows.T, np.array([[of_commander[name] for name in names.commander_features]], np.float32))


def _check_names(fitted: Collection[str], computed: Collection[str]) -> None:
    if sorted(fitted) != sorted(computed):
        raise FeatureMismatchError(
            f"The weights do not match the code's features. Only in the weights: {sorted({*fitted} - {*computed})}. "
            f"Only in the code: {sorted({*computed} - {*fitted})}. Fit them again, as training/README.md describes."
        )


def term_matrix(cards: CardFeatures, terms_by_kind: Mapping[str, Sequence[str]]) -> "csr_array[np.float32]":
    """Return a matrix with a row for each card and a column for each of these terms. A row's length is just under 1."""
    from scipy.sparse import csr_array, vstack  # Slow to import, and a Predictor that was kept does without it.

    by_term = vstack([cards.indexes[kind].incidence(terms) for kind, terms in terms_by_kind.items()])
    by_card = by_term.T.tocsr()
    term_counts = np.diff(by_card.indptr)
    values = np.repeat(1 / np.sqrt(term_counts + 1, dtype=np.float32), term_counts)
    return csr_array((values, by_card.indices, by_card.indptr), shape=by_card.shape)


def name_matrix(cards: CardFeatures, names: Sequence[str]) -> "csr_array[np.float32]":
    """Return a matrix with a row for each card and a column for each of these names, which marks a card's own."""
    from scipy.sparse import csr_array

    position = cards.pool.position
    columns = [column for column, name in enumerate(names) if name in position]
    rows = [position[names[column]] for column in columns]
    values = np.full(len(rows), OWN_VECTOR_WEIGHT, np.float32)
    return csr_array((values, (rows, columns)), shape=(len(position), len(names)))


def deck_term_row(names: InputNames, commander: CommanderFeatures) -> Floats:
    """Mark the network's deck terms that this commander has."""
    terms = set(commander.deck_terms())
    return np.array([term in terms for term in names.deck_terms], np.float32) * np.float32(DECK_TERM_WEIGHT)


@dataclass(init=False, eq=False, slots=True)
class Predictor:
    """A Predictor is a network applied to one pool, whose embeddings it computes once."""

    network: Network
    as_card: Floats  # A row for each card.
    as_commander: Floats

    def __init__(self, network: Network, cards: CardFeatures) -> None:
        names, weights = network.names, network.weights
        self.network = network
        self.as_card = (
            term_matrix(cards, names.card_terms) @ weights["card_terms"]
            + name_matrix(cards, names.cards) @ weights["cards"]
        )
        self.as_commander = term_matrix(cards, names.commander_terms) @ weights["commander_terms"]

    def shares(self, commander: CommanderFeatures) -> Floats:
        """Estimate the share of the commander's decks that play each candidate."""
        features = feature_arrays(self.network.names, commander)
        return self.shares_among(commander.candidates, features, self.embed(commander))

    def shares_among(self, positions: Positions, features: FeatureArrays, commander_embedding: Floats) -> Floats:
        """Estimate the shares of some cards, given their features."""
        odds = log_odds(self.network.weights, features, self.as_card[positions], commander_embedding)
        shares: Floats = 1 / (1 + np.exp(-odds.clip(-30, 30)))
        return shares

    def embed(self, commander: CommanderFeatures) -> Floats:
        """Return the commander's embedding, which sums its own terms, its deck's terms and its key cards."""
        names, weights = self.network.names, self.network.weights
        embedding: Floats = self.as_commander[commander.positions].mean(axis=0)
        embedding += deck_term_row(names, commander) @ weights["deck_terms"]
        if key_cards := list(commander.strategy.key_cards):
            embedding += self.as_card[key_cards].mean(axis=0) @ weights["key_cards"]
        return embedding[None, :]


@kept
def shipped_predictor(pool: Pool, source: str) -> Predictor:
    """Return the network of one source of scores, applied to this pool."""
    return Predictor(load_network(WEIGHTS_FOLDER / f"{source}.npz"), card_features(pool))
