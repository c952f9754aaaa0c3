"""Measure scores by how much of a real deck the best-scored spells find, before any solving."""

from collections.abc import Callable, Sequence

import numpy as np

from core.tools.brew.scores.card_features import CardFeatures
from core.tools.brew.scores.commander_features import CommanderFeatures
from core.tools.brew.scores.term_index import Floats
from training.decks import Deck
from training.examples import commanders_of


def spell_overlap(
    cards: CardFeatures, decks: Sequence[Deck], shares: Callable[[CommanderFeatures], Floats], playbook: bool = True
) -> float:
    """Return the mean share of a deck's nonland cards that are among as many of its commander's best-scored ones."""
    overlaps = []
    for deck, commander in zip(decks, commanders_of(cards, decks, playbook), strict=True):
        positions = np.array([cards.pool.position[name] for name in deck.cards])
        spells = positions[~cards.is_land[positions]]
        ranked = commander.candidates[np.argsort(-shares(commander))]
        best_spells = ranked[~cards.is_land[ranked]][: len(spells)]
        overlaps.append(np.isin(spells, best_spells).mean())
    return float(np.mean(overlaps))
