"""Score cards for a commander. A card's score is the estimated percentage of that commander's decks that play it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.cards.card import Card
from core.context import Context
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.commander_features import CommanderFeatures
from core.tools.brew.scores.corpus import open_corpus
from core.tools.brew.scores.network import shipped_predictor

THEME_WEIGHT = 0.55


def card_scores(
    context: Context, commanders: Sequence[Card], theme_commanders: Sequence[Card] = ()
) -> NDArray[np.float64]:
    """Return a score from 0 to 100 for each card in the pool. Basics and cards that the deck may not hold get 0.

    `theme_commanders` are typical of a theme. What their players would run in this deck's colours is mixed in.
    """
    pool = context.cards
    cards, predictor = card_features(pool), shipped_predictor(pool)
    commander = CommanderFeatures(cards, commanders)
    shares = predictor.shares(commander)
    if corpus := open_corpus(context.data, pool):
        shares = corpus.blend(commander, shares)
    if theme_commanders:
        stand_ins = [CommanderFeatures(cards, commanders, stand_in) for stand_in in theme_commanders]
        theme_shares = np.mean([predictor.shares(stand_in) for stand_in in stand_ins], axis=0)
        shares = shares + THEME_WEIGHT * (theme_shares - shares)
    scores = np.zeros(len(pool.cards))
    scores[commander.candidates] = 100 * shares
    return scores
