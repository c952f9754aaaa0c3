"""Turn decks into training examples by negative sampling.

A deck's cards are set against a sample of the cards that it does not play, which favours those most easily mistaken
for played ones. Adding minus the log of a card's chance of being sampled to its log odds corrects for that.

Features are slow to compute, so each deck keeps them for a shortlist, from which every epoch draws anew.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.tools.brew.scores.card_features import CardFeatures
from core.tools.brew.scores.commander_features import CommanderFeatures
from core.tools.brew.scores.network import FeatureArrays, Predictor, feature_arrays
from core.tools.brew.scores.term_index import Floats, Mask, Positions
from core.tools.brew.scores.weights_file import InputNames
from core.tools.brew.strategy.strategy import Strategy, strategies_of
from training.decks import Deck

SHORTLIST = 1800  # About this many unplayed cards are kept for each deck.
MIN_CHANCE = 0.02
FEATURE_STEP = np.float32(1 / 1024)
DRAWN = 360  # The cards in one draw, played or not.
# A card that rates high on these is easily mistaken for a played one, so it is more likely to be shortlisted.
TEMPTATIONS = {
    "popularity": 1.6,
    "tag similarity": 0.6,
    "demand from an engine that was read": 1.2,
    "demand from a playbook engine": 0.8,
    "key card": 3,
}


class Draw(NamedTuple):
    """These are the cards of one example in one epoch."""

    cards: Positions
    features: Floats
    played: Floats  # 1 or 0 for each card.
    sampling_correction: Floats


@dataclass
class Example:
    """An Example is one commander, with the cards that its deck plays and a shortlist of the others."""

    commander: CommanderFeatures
    commander_features: Floats
    cards: Positions  # In the pool.
    card_features: NDArray[np.int16]  # In steps of FEATURE_STEP, to halve the memory.
    shares: Floats  # The chance that a draw counts each as played, which is 1 for the deck's own cards.
    chances: Floats  # Of being shortlisted.
    difficulty: Floats  # A draw takes unplayed cards in proportion to this.

    def draw(self, random: np.random.Generator) -> Draw:
        """Return the played cards, and unplayed ones drawn with replacement."""
        is_played = random.random(len(self.shares)) < self.shares
        played = np.flatnonzero(is_played)
        expected = self.difficulty * ((DRAWN - len(played)) / self.difficulty[~is_played].sum())
        evenly_spaced = np.arange(DRAWN - len(played)) + random.random() * 0.99  # This varies less than free draws.
        rows = np.append(played, np.searchsorted(np.cumsum(expected * ~is_played, dtype=float), evenly_spaced))
        return Draw(
            cards=self.cards[rows],
            features=self.card_features[rows] * FEATURE_STEP,
            played=is_played[rows].astype(np.float32),
            sampling_correction=-np.log(self.chances[rows] * expected[rows]),
        )

    def review(self, predictor: Predictor) -> None:
        """Have later draws favour the cards that the predictor rates highly."""
        features = FeatureArrays(self.card_features * FEATURE_STEP, self.commander_features)
        shares = predictor.shares_among(self.cards, features, predictor.embed(self.commander))
        self.difficulty = ((shares + 1e-5) ** 0.6 / self.chances).astype(np.float32)


def commanders_of(
    cards: CardFeatures, decks: Sequence[Deck], playbook: bool = True, legal: Mask | None = None
) -> list[CommanderFeatures]:
    """Return the features of each deck's commanders, with or without their playbook entries."""
    pool = cards.pool
    strategies = strategies_of(pool, [deck.leaders(pool) for deck in decks])
    return [
        CommanderFeatures(cards, deck.leaders(pool), strategy if playbook else Strategy(strategy.readings), legal=legal)
        for deck, strategy in zip(decks, strategies, strict=True)
    ]


def examples_of(
    commander: CommanderFeatures,
    decks: Sequence[Deck],
    near_misses: Floats,
    names: InputNames,
    random: np.random.Generator,
) -> Iterator[Example]:
    """Yield an example for each of one commander's decks. `near_misses` has a share for each of its candidates."""
    features = feature_arrays(names, commander)
    temptation = np.exp(
        sum(features.cards[:, names.card_features.index(name)] * by for name, by in TEMPTATIONS.items())
    )
    temptation = np.minimum(temptation, np.quantile(temptation, max(1 - SHORTLIST / 3 / len(temptation), 0)))
    chances = np.minimum(1, SHORTLIST * temptation / temptation.sum() + MIN_CHANCE).astype(np.float32)
    chances[near_misses > 0] = 1
    for deck in decks:
        played = np.isin(commander.candidates, [commander.cards.pool.position[name] for name in deck.cards])
        kept = np.flatnonzero(played | (random.random(len(chances)) < chances))
        yield Example(
            commander=commander,
            commander_features=features.commander,
            cards=commander.candidates[kept],
            card_features=np.rint(features.cards[kept] / FEATURE_STEP).astype(np.int16, order="C"),
            shares=np.maximum(played, near_misses)[kept],
            chances=chances[kept],
            difficulty=np.ones(len(kept), np.float32),
        )
