"""A card's score: the estimated percentage of this commander's decks that play it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.cards.card import Card
from core.context import Context

UNRANKED = 25_000


def card_scores(context: Context, commanders: Sequence[Card]) -> NDArray[np.float64]:
    """Scores from 0 to 100 for `context.cards.cards`; 0 for basics and for cards that cannot be in the deck."""
    identity = {colour for commander in commanders for colour in commander.identity}
    names = {commander.name for commander in commanders}
    return np.array(
        [
            90 / (1 + (card.rank or UNRANKED) / 150) ** 0.8
            if card.commander_legality == "legal"
            and not card.is_basic
            and card.name not in names
            and identity.issuperset(card.identity)
            else 0.0
            for card in context.cards.cards
        ]
    )
