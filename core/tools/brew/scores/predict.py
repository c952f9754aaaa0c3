"""Score cards for a commander. A card's score is the estimated percentage of that commander's decks that play it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.cards.card import Card
from core.cards.search.card_set import CardSet
from core.context import Context
from core.tools.brew.rules.theme_definitions import Theme
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.commander_features import CommanderFeatures
from core.tools.brew.scores.corpus import open_corpus
from core.tools.brew.scores.network import shipped_predictor
from core.tools.brew.scores.sources import CASUAL, Mix
from core.tools.brew.scores.term_index import Floats
from core.tools.brew.strategy.detect_engines import SURE, EngineSigns
from core.tools.brew.strategy.strategy import playbook_strategy, strategy_of
from core.tools.brew.strategy.theme_commanders import commanders_for

STAND_INS = 3
STAND_IN_WEIGHT = 0.55


def card_scores(
    context: Context,
    commanders: Sequence[Card],
    theme: Theme | None = None,
    mix: Mix | None = None,
    playable: CardSet | None = None,
) -> NDArray[np.float64]:
    """Return a score from 0 to 100 for each card in the pool. Basics and cards that the deck may not hold get 0.

    For a `theme` that the commander lacks, what its typical commanders would run in this deck's colours is mixed in.
    The sources are the casual one alone, and the cards those of Commander, unless `mix` and `playable` say otherwise.
    """
    pool, mix = context.cards, mix or {CASUAL: 1}
    cards, strategy = card_features(pool), strategy_of(pool, commanders)
    legal = None if playable is None else playable.flags(len(pool.cards)) & ~cards.is_basic
    stand_ins = []
    if theme and not strategy.is_built_on(theme):
        reading = EngineSigns(theme, SURE)
        strategy = replace(strategy, readings=[*strategy.readings, reading])
        stand_ins = [
            CommanderFeatures(
                cards, commanders, replace(playbook_strategy(pool, [card]), readings=[reading]), card, legal
            )
            for card in commanders_for(pool, theme, STAND_INS)
        ]
    commander = CommanderFeatures(cards, commanders, strategy, legal=legal)
    shares = _shares(commander, mix)
    if mix.get(CASUAL) and (corpus := open_corpus(context.data, pool)):
        shares += mix[CASUAL] * (corpus.blend(commander, shares) - shares)
    if stand_ins:
        shares += STAND_IN_WEIGHT * (np.mean([_shares(stand_in, mix) for stand_in in stand_ins], axis=0) - shares)
    scores = np.zeros(len(pool.cards))
    scores[commander.candidates] = 100 * shares
    return scores


def _shares(commander: CommanderFeatures, mix: Mix) -> Floats:
    """Average the sources' estimates for each candidate."""
    shares = np.zeros(len(commander.candidates), np.float32)
    for source, weight in mix.items():
        shares += weight * shipped_predictor(commander.cards.pool, source).shares(commander)
    return shares
