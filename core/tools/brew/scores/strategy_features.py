"""Measure how each card suits a commander's engines, and how like its key cards it is."""

from collections.abc import Sequence

import numpy as np

from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import LARGEST_DECK, Range
from core.tools.brew.rules.theme_definitions import Theme
from core.tools.brew.scores.card_features import CardFeatures
from core.tools.brew.scores.term_index import Floats, Positions
from core.tools.brew.strategy.detect_engines import SURE
from core.tools.brew.strategy.strategy import Strategy

COMPARED_KINDS = ("tag", "phrase", "subtype", "keyword", "type")
LEAST_DEMAND = 0.002  # The share of its cards that the broadest engine could want.


def strategy_features(cards: CardFeatures, strategy: Strategy, candidates: Positions) -> dict[str, Floats]:
    """Return the features by name, each with a value for every card in the pool."""
    read = [reading.engine for reading in strategy.readings]
    sure = [reading.engine for reading in strategy.readings if reading.signs >= SURE]
    demands = {engine: _demand(cards, engine, candidates) for engine in {*read, *strategy.engines}}
    groups = {
        "an engine that was read": read,
        "an engine with several signs": sure,
        "a creature type that was read": [engine for engine in read if engine.creature_type],
        "a playbook engine": strategy.engines,
        "the first playbook engine": strategy.engines[:1],
    }
    none = np.zeros(len(cards.rank), np.float32)
    features = {}
    for name, engines in groups.items():
        rows = np.array([none, *(demands[engine] for engine in engines)])
        features[f"demand from {name}"] = rows.max(axis=0)
        features[f"share of matches with {name}"] = (rows > 0).sum(axis=0, dtype=np.float32) / max(len(engines), 1)
    features["ruled out by an engine"] = -np.array([none, *demands.values()]).min(axis=0)
    return features | _key_card_features(cards, strategy.key_cards)


def _demand(cards: CardFeatures, engine: Theme, candidates: Positions) -> Floats:
    """Return how much an engine wants each card: more if it has few to choose from, and -1 if it rules the card out."""
    demand = np.zeros(len(cards.rank), np.float32)
    for rule in map(built_in_reader(cards.pool).rule, engine.lines):
        if isinstance(rule, Range) and rule.when is None:
            flags = rule.cards.flags(len(demand))
            if rule.most == 0:
                demand[flags] = -1
            elif rule.most >= LARGEST_DECK:
                wanted_share = min(rule.least / max(flags[candidates].sum(), 1), 1)
                demand[flags] = np.maximum(demand[flags], np.log1p(wanted_share / LEAST_DEMAND) / 3)
    return demand


def _key_card_features(cards: CardFeatures, key_cards: Sequence[int]) -> dict[str, Floats]:
    is_key, prominence = np.zeros((2, len(cards.rank)), np.float32)
    is_key[list(key_cards)] = 2
    prominence[list(key_cards)] = np.linspace(2, 0, len(key_cards))
    features = {"key card": is_key, "early among the key cards": prominence}
    for kind in COMPARED_KINDS:
        features[f"{kind} likeness to the key cards"] = 5 * cards.indexes[kind].likeness(key_cards)
    return features
