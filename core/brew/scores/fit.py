"""Fit the shipped weights: python -m core.brew.scores.fit DATA_FOLDER AVERAGE_DECKS.jsonl.gz

The fit is logistic regression through the network, by Adam. A deck's cards are set against a sample of the others,
drawn again as the network learns which are the hard ones; the log of each one's chance of being drawn corrects for it.
"""

import gzip
import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
from scipy.sparse import csr_array

from core.brew.scores.features import CardTable, Command, card_table
from core.brew.scores.network import (
    WEIGHTS_FILE,
    Network,
    Predictor,
    Weights,
    hidden_layer,
    log_odds,
    logistic,
    term_matrix,
)
from core.brew.scores.terms import Floats
from core.cards.pool import Pool
from core.context import Context

T = TypeVar("T")

HELD_OUT = 150
SEED = 7
VECTOR, HIDDEN = 32, 96
CARD_TERMS, COMMANDER_TERMS = 7_000, 2_500
LEAST_CARDS_WITH_A_TERM = 12  # So that no term stands for one card.
NEGATIVES = 700
EPOCHS_BY_SAMPLE = (2, 4, 4, 4)
BATCH = 4
RATE = 0.008
DECAY = {"card": 0.25, "commander": 0.5}
OTHER_DECAY = 0.02
TERM_DROPOUT = 0.3


class AverageDeck(msgspec.Struct):
    commanders: list[str]
    cards: dict[str, int]


def read_decks(path: Path, pool: Pool) -> list[AverageDeck]:
    """With the pool's names, and without the cards and commanders that it lacks."""
    decks = []
    for deck in msgspec.json.Decoder(AverageDeck).decode_lines(gzip.decompress(path.read_bytes())):
        commanders = [card.name for name in deck.commanders if (card := pool.find(name))]
        if len(commanders) == len(deck.commanders):
            decks.append(
                AverageDeck(commanders, {c.name: n for name, n in deck.cards.items() if (c := pool.find(name))})
            )
    return decks


def split(decks: Sequence[T]) -> tuple[list[T], list[T]]:
    """Those to fit on, and those held out to measure with."""
    shuffled = random.Random(SEED).sample(list(decks), len(decks))
    return shuffled[HELD_OUT:], shuffled[:HELD_OUT]


@dataclass(frozen=True)
class Sample:
    """One commander's cards: those played, and some that are not."""

    fits: Floats
    figures: Floats
    cards: "csr_array[np.float32]"
    commander: Floats  # Its terms.
    played: Floats
    offsets: Floats


class Fitting:
    def __init__(self, table: CardTable, decks: Sequence[AverageDeck]) -> None:
        pool = table.pool
        self._table, self._random = table, np.random.default_rng(SEED)
        self._commands = [Command(table, [pool.cards[pool.position[n]] for n in deck.commanders]) for deck in decks]
        self._played = [[pool.position[name] for name in deck.cards] for deck in decks]
        card_terms = _commonest(table, [at for cards in self._played for at in cards], CARD_TERMS)
        commander_terms = _commonest(table, [at for each in self._commands for at in each.positions], COMMANDER_TERMS)
        self._cards, self._commanders = term_matrix(table, card_terms), term_matrix(table, commander_terms)
        first = self._commands[0]
        shapes = {
            "card": (len(card_terms), VECTOR),
            "commander": (len(commander_terms), VECTOR),
            "fit": (len(first.fits()), HIDDEN),
            "figure": (len(first.figures()), HIDDEN),
            **dict.fromkeys(("own", "product", "lead"), (VECTOR, HIDDEN)),
            **dict.fromkeys(("bias", "out"), (HIDDEN,)),
        }
        weights = {name: self._random.normal(0, 0.08, shape).astype(np.float32) for name, shape in shapes.items()}
        self.network = Network(card_terms, commander_terms, weights | {"base": np.full(1, -6, np.float32)})

    def run(self, epochs_by_sample: Sequence[int] = EPOCHS_BY_SAMPLE) -> Network:
        weights = self.network.weights
        means, squares = ({name: np.zeros_like(each) for name, each in weights.items()} for _ in range(2))
        step, steps = 0, sum(epochs_by_sample) * -(-len(self._commands) // BATCH)
        for epochs in epochs_by_sample:
            samples = self._samples(Predictor(self.network, self._table) if step else None)
            for _ in range(epochs):
                order = self._random.permutation(len(samples))
                for first in range(0, len(order), BATCH):
                    rate = RATE * min(1, (step + 1) / 50) * (1 - step / steps)
                    step += 1
                    gradients = [self._gradient(samples[at]) for at in order[first : first + BATCH]]
                    for name, each in weights.items():
                        gradient = sum(one[name] for one in gradients)
                        means[name] += 0.1 * (gradient - means[name])
                        squares[name] += 0.005 * (gradient * gradient - squares[name])
                        scale = np.sqrt(squares[name] / (1 - 0.995**step)) + 0.02
                        each -= rate * (means[name] / scale + DECAY.get(name, OTHER_DECAY) * each)
        return self.network

    def _samples(self, predictor: Predictor | None) -> list[Sample]:
        samples = []
        for command, cards in zip(self._commands, self._played, strict=True):
            played = np.isin(command.candidates, cards)
            hard = (
                predictor.shares(command) ** 0.6 if predictor else (self._table.rank[command.candidates] + 50) ** -0.7
            )
            chances = np.minimum(1, NEGATIVES * hard / hard.sum() + 1e-3)
            drawn = np.flatnonzero(played | (self._random.random(len(chances)) < chances))
            fits, terms = command.fits().T[drawn], self._cards[command.candidates[drawn]]
            commander = self._commanders[command.positions].toarray().mean(axis=0)
            offsets = -np.log(chances[drawn]).astype(np.float32)
            samples.append(Sample(fits, command.figures(), terms, commander, played[drawn].astype(np.float32), offsets))
        return samples

    def _gradient(self, sample: Sample) -> Weights:
        weights = self.network.weights
        seen = self._random.random(len(sample.commander)) > TERM_DROPOUT
        terms = sample.commander * seen / np.float32(1 - TERM_DROPOUT)
        cards, commander = sample.cards @ weights["card"], terms @ weights["commander"]
        hidden = hidden_layer(weights, sample.fits, cards, commander, sample.figures)
        error = logistic(log_odds(weights, hidden, cards, commander) + sample.offsets) - sample.played
        inner = error[:, None] * weights["out"] * (hidden > 0)
        total, by_card = inner.sum(axis=0), cards.T @ inner
        to_cards = inner @ (weights["own"] + commander[:, None] * weights["product"]).T + error[:, None] * commander
        to_commander = (by_card * weights["product"]).sum(axis=1) + weights["lead"] @ total + error @ cards
        return {
            "card": sample.cards.T @ to_cards,
            "commander": np.outer(terms, to_commander),
            "fit": sample.fits.T @ inner,
            "figure": np.outer(sample.figures, total),
            "own": by_card,
            "product": commander[:, None] * by_card,
            "lead": np.outer(commander, total),
            "bias": total,
            "out": error @ hidden,
            "base": error.sum(keepdims=True),
        }


def _commonest(table: CardTable, positions: list[int], count: int) -> list[str]:
    """The terms that these cards have most. Phrases are many and say less, so they count for less."""
    uses = np.sqrt(np.bincount(positions, minlength=len(table.pool.cards)))
    weight = {
        f"{kind}:{name}": uses[cards].sum() / (3 if kind == "phrase" else 1)
        for kind, terms in table.kinds.items()
        for name in terms.names
        if len(cards := terms.cards_with(name)) >= LEAST_CARDS_WITH_A_TERM
    }
    return sorted(sorted(weight, key=weight.__getitem__, reverse=True)[:count])


if __name__ == "__main__":
    cards = Context(Path(sys.argv[1])).cards
    Fitting(card_table(cards), split(read_decks(Path(sys.argv[2]), cards))[0]).run().save(WEIGHTS_FILE)
