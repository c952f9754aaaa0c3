"""A card's score: the estimated percentage of this commander's decks that play it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.brew.scores.corpus import open_corpus
from core.brew.scores.features import Command, card_table
from core.brew.scores.network import predictor
from core.cards.card import Card
from core.context import Context

THEME_WEIGHT = 0.55


def card_scores(context: Context, commanders: Sequence[Card], models: Sequence[Card] = ()) -> NDArray[np.float64]:
    """Scores from 0 to 100 for `context.cards.cards`; 0 for basics and for cards that cannot be in the deck.

    `models` are commanders that stand for a theme. What their players would run in these colours is mixed in.
    """
    pool = context.cards
    table, network = card_table(pool), predictor(pool)
    command = Command(table, commanders)
    shares = network.shares(command)
    if corpus := open_corpus(context.data, pool):
        shares = corpus.blend(command, shares)
    if models:
        themed = np.mean([network.shares(Command(table, commanders, like=model)) for model in models], axis=0)
        shares = shares + THEME_WEIGHT * (themed - shares)
    scores = np.zeros(len(pool.cards))
    scores[command.candidates] = 100 * shares
    return scores
