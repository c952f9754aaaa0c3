"""Estimate which cards just missed an average deck, from the decks that are most like it.

An average deck names only its commander's most played cards. Fitted to that alone, a network learns that every other
card is equally unplayed, and a small budget is then spent on noise.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from core.tools.brew.scores.card_features import CardFeatures
from core.tools.brew.scores.commander_features import CommanderFeatures
from core.tools.brew.scores.term_index import Floats
from training.decks import Deck

NEIGHBOURS = 40
NEAR_MISS = 0.3  # The share given to a card that every neighbour plays, and this deck does not.
DOUBT = 0.15  # Of the neighbours' weight. It damps the share of a card that few of them could play.
LEAST_SHARE = 0.008


def near_misses(
    cards: CardFeatures, decks: Sequence[Deck], commanders: Sequence[CommanderFeatures]
) -> Iterator[Floats]:
    """Yield for each deck a share for each of its commander's candidates, which is zero for most."""
    names = sorted({name for deck in decks for name in deck.cards})
    positions = np.array([cards.pool.position[name] for name in names])
    plays = np.array([np.isin(positions, [cards.pool.position[name] for name in deck.cards]) for deck in decks])
    could_play = np.array([np.isin(positions, commander.candidates) for commander in commanders])
    for row, (similarity, commander) in enumerate(zip(_similarities(plays, could_play), commanders, strict=True)):
        similarity[row] = 0
        nearest = np.argsort(-similarity)[:NEIGHBOURS]
        weights = similarity[nearest] ** 2
        shares = np.zeros(len(cards.rank), np.float32)
        shares[positions] = weights @ plays[nearest] / (weights @ could_play[nearest] + DOUBT * weights.sum() + 1e-9)
        shares *= NEAR_MISS
        yield (shares * (shares >= LEAST_SHARE))[commander.candidates]


def _similarities(plays: np.ndarray, could_play: np.ndarray) -> Floats:
    """Return the cosine of each two decks, in which a card weighs more the fewer decks play it of those that could."""
    rarity = np.log((could_play.sum(axis=0) + 1) / (plays.sum(axis=0) + 1)).clip(min=0)
    vectors = (plays * np.sqrt(rarity)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    cosines: Floats = vectors @ vectors.T
    return cosines
