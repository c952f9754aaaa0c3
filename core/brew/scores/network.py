"""A small neural network that tells how likely a commander's players are to run a card.

A card and a commander each become a vector: the sum of what was learnt for their terms. One hidden layer reads those
two, their product, and the figures in `features`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from core.brew.scores.features import CardTable, Command, card_table
from core.brew.scores.terms import Floats
from core.cards.pool import Pool, per_pool

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
Weights = dict[str, Floats]


@dataclass(frozen=True)
class Network:
    card_terms: Sequence[str]  # As "kind:name", for the rows of weights["card"].
    commander_terms: Sequence[str]
    weights: Weights

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as stored:
            terms = [stored[name].tobytes().decode().split("\n") for name in ("card_terms", "commander_terms")]
            names = [name.removesuffix("_scale") for name in stored if name.endswith("_scale")]
            return cls(terms[0], terms[1], {name: stored[name] * stored[f"{name}_scale"] for name in names})

    def save(self, path: Path) -> None:
        """Each column of weights is stored as bytes times one scale."""
        arrays: dict[str, np.ndarray] = {
            "card_terms": np.frombuffer("\n".join(self.card_terms).encode(), np.uint8),
            "commander_terms": np.frombuffer("\n".join(self.commander_terms).encode(), np.uint8),
        }
        for name, weights in self.weights.items():
            scale = (np.abs(weights).max(axis=0) / 127 + 1e-12).astype(np.float32)
            arrays |= {name: np.rint(weights / scale).astype(np.int8), f"{name}_scale": scale}
        np.savez_compressed(path, allow_pickle=False, **arrays)


def term_matrix(table: CardTable, terms: Sequence[str]) -> "csr_array[np.float32]":
    """A row for each card, of unit length, with a column for each of the terms."""
    holders = [table.kinds[kind].cards_with(name) for kind, _, name in (term.partition(":") for term in terms)]
    cards = np.concatenate(holders)
    size = len(table.pool.cards)
    lengths = np.sqrt(np.bincount(cards, minlength=size) + 1).astype(np.float32)
    starts = np.cumsum([0, *map(len, holders)])
    return csr_array((1 / lengths[cards], cards, starts), shape=(len(terms), size)).T.tocsr()


def hidden_layer(weights: Weights, fits: Floats, cards: Floats, commander: Floats, figures: Floats) -> Floats:
    """A row for each card. The commander's vector scales the weights of the product, rather than every card."""
    hidden: Floats = fits @ weights["fit"]
    hidden += cards @ (weights["own"] + commander[:, None] * weights["product"])
    hidden += commander @ weights["lead"] + figures @ weights["figure"] + weights["bias"]
    return np.maximum(hidden, 0, out=hidden)


def log_odds(weights: Weights, hidden: Floats, cards: Floats, commander: Floats) -> Floats:
    odds: Floats = hidden @ weights["out"] + cards @ commander + weights["base"]
    return odds


class Predictor:
    """A network applied to one pool."""

    def __init__(self, network: Network, table: CardTable) -> None:
        self._weights = network.weights
        self._cards: Floats = term_matrix(table, network.card_terms) @ network.weights["card"]
        self._commanders: Floats = term_matrix(table, network.commander_terms) @ network.weights["commander"]

    def shares(self, command: Command) -> Floats:
        """For each of the command's candidates."""
        cards, commander = self._cards[command.candidates], self._commanders[command.positions].mean(axis=0)
        hidden = hidden_layer(self._weights, command.fits().T, cards, commander, command.figures())
        return logistic(log_odds(self._weights, hidden, cards, commander))


def logistic(odds: Floats) -> Floats:
    shares: Floats = 1 / (1 + np.exp(-odds.clip(-30, 30)))
    return shares


@cache
def _shipped() -> Network:
    return Network.load(WEIGHTS_FILE)


@per_pool
def predictor(pool: Pool) -> Predictor:
    return Predictor(_shipped(), card_table(pool))
