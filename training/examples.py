"""Turn a deck into a training example by negative sampling.

A deck's cards are set against a sample of the cards that it does not play, which favours those most easily mistaken
for played ones. Adding minus the log of a card's chance of being sampled to its log odds corrects for that.
"""

from dataclasses import dataclass

import numpy as np

from core.tools.brew.scores.card_features import CardFeatures
from core.tools.brew.scores.network import FeatureArrays, Predictor, feature_arrays
from core.tools.brew.scores.term_index import Floats, Positions
from core.tools.brew.scores.weights_file import InputNames
from training.decks import AverageDeck

NEGATIVES = 700  # About this many unplayed cards are sampled for each deck.
MIN_CHANCE = 0.001


@dataclass(frozen=True)
class Example:
    """One commander with the cards that its deck plays and a sample of the others, as positions in the pool."""

    commanders: list[int]
    cards: Positions
    features: FeatureArrays
    played: Floats  # 1 or 0 for each card.
    sampling_correction: Floats


def sample_example(
    deck: AverageDeck, cards: CardFeatures, names: InputNames, predictor: Predictor | None, random: np.random.Generator
) -> Example:
    """Sample the unplayed cards that the predictor rates highly, or the popular ones if there is no predictor yet."""
    commander = deck.commander_features(cards)
    features = feature_arrays(names, commander)
    if predictor:
        difficulty = predictor.shares(commander, features) ** 0.6
    else:
        difficulty = (cards.rank[commander.candidates] + 50) ** -0.7
    chances = np.minimum(1, NEGATIVES * difficulty / difficulty.sum() + MIN_CHANCE)
    played = np.isin(commander.candidates, [cards.pool.position[name] for name in deck.cards])
    sampled = np.flatnonzero(played | (random.random(len(chances)) < chances))
    return Example(
        commanders=commander.positions,
        cards=commander.candidates[sampled],
        features=FeatureArrays(features.cards[sampled], features.commander),
        played=played[sampled].astype(np.float32),
        sampling_correction=-np.log(chances[sampled]).astype(np.float32),
    )
