"""This module works out what the network knows about each card, whoever the commander is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.cards.card import BASIC_LANDS, COLOUR_NAMES, COLOURS, ManaSource
from core.cards.pool import Pool, kept
from core.tools.brew.scores.term_index import Floats, Mask, TermIndex
from core.tools.brew.scores.terms import index_terms, stem

DEFAULT_RANK = 16_000  # A card too new to have a rank is taken to be of middling popularity.
DEFAULT_PRICE = 0.3
NO_MANA = ManaSource(amount=0)
RARITY_VALUES = {"common": -1.0, "rare": 0.5, "mythic": 1.0}
TEXT_KINDS = ("tag", "word", "phrase")  # The kinds of term that say what a card does.
TYPICAL_NORMS = {"tag": 1.0, "word": 0.8, "phrase": 1.2}  # Of the starter cards, in a full pool.
SUBTYPE_KINDS = ("subtype", "mention", "token", "typal")


@dataclass(init=False, eq=False, slots=True)
class CardFeatures:
    """This holds a pool's terms and features.

    Every array has a column for each card, and one about colours has a row for each.
    """

    pool: Pool
    indexes: dict[str, TermIndex]
    is_basic: Mask
    is_scored: Mask
    is_land: Mask
    rank: Floats
    identity: Floats
    pips: Floats
    colours_made: Floats
    colours_fetched: Floats
    colours_mentioned: Floats
    by_name: dict[str, Floats]

    def __init__(self, pool: Pool) -> None:
        cards = pool.cards
        sources = [card.mana or NO_MANA for card in cards]
        self.pool = pool
        self.indexes = index_terms(pool)
        self.is_basic = np.array([card.is_basic for card in cards])
        self.is_scored = np.array([card.commander_legality == "legal" for card in cards]) & ~self.is_basic
        self.is_land = np.array([card.is_land for card in cards])
        self.rank = np.array([card.rank or DEFAULT_RANK for card in cards], dtype=np.float32)
        self.identity = count_colours([card.identity for card in cards])
        self.pips = count_colours([card.cost for card in cards])
        self.colours_made = count_colours([source.colours for source in sources])
        self.colours_fetched = count_colours([_colours_of_lands(source.finds) for source in sources])
        self.colours_mentioned = self._colours_mentioned()
        self.by_name = self._features(sources)

    def _features(self, sources: Sequence[ManaSource]) -> dict[str, Floats]:
        """Return the features by name, each scaled to lie within a few units of 0."""
        cards = self.pool.cards
        log_price = np.log(np.array([card.usd or DEFAULT_PRICE for card in cards]) + 0.1)
        features: dict[str, ArrayLike] = {
            "popularity": (8 - np.log(self.rank + 5)) / 2,
            "rank": self.rank / 10_000 - 1,
            "staple": np.exp(-self.rank / 100),
            "price": log_price / 2,
            "high price": np.maximum(log_price - 2, 0),
            "mana value": np.minimum([card.mana_value for card in cards], 10) / 3 - 1,
            "power": _as_numbers([card.power for card in cards]) / 4,
            "toughness": _as_numbers([card.toughness for card in cards]) / 4,
            "rarity": [RARITY_VALUES.get(card.rarity, 0) for card in cards],
            "game changer": [card.game_changer for card in cards],
            "land": self.is_land,
            "colours in identity": self.identity.sum(axis=0) / 2,
            "pips": self.pips.sum(axis=0) / 3,
            "colours made": self.colours_made.sum(axis=0) / 3,
            "mana made": [min(source.amount, 3) for source in sources],
            "enters tapped": [source.tapped for source in sources],
            "fetches lands": [bool(source.finds) for source in sources],
        }
        for kind in (*TEXT_KINDS, *SUBTYPE_KINDS):
            features[f"{kind} norm"] = np.log1p(self.indexes[kind].norms)
        if self.pool.starter:  # Its cards have no text and few tags, which the network would take for a strange deck.
            features |= {f"{kind} norm": np.full(len(cards), norm) for kind, norm in TYPICAL_NORMS.items()}
        return {name: np.asarray(values, dtype=np.float32) for name, values in features.items()}

    def _colours_mentioned(self) -> Floats:
        """Mark the colours that each card's text names, either outright or by their basic lands."""
        lands = {colour: land for land, colour in BASIC_LANDS.items()}
        words = self.indexes["word"]
        by_name = words.incidence([COLOUR_NAMES[colour] for colour in COLOURS]).toarray()
        by_land = words.incidence([stem(lands[colour]) for colour in COLOURS]).toarray()
        return (by_name | by_land).astype(np.float32)


@kept
def card_features(pool: Pool) -> CardFeatures:
    return CardFeatures(pool)


def count_colours(texts: Sequence[str]) -> Floats:
    """Count each colour's letter in each text, with a row for each colour."""
    distinct = {text: number for number, text in enumerate(set(texts))}
    counts = np.array([[text.count(colour) for text in distinct] for colour in COLOURS], dtype=np.float32)
    return counts.take([distinct[text] for text in texts], axis=1)


def _colours_of_lands(land_types: Sequence[str]) -> str:
    return "".join(BASIC_LANDS.get(land_type, "") for land_type in land_types)


def _as_numbers(printed: Sequence[str | None]) -> Floats:
    """Read powers or toughnesses as numbers up to 10, taking such as "*" for 0."""
    return np.array([int(text) if text and text.isdecimal() else 0 for text in printed], dtype=np.float32).clip(max=10)
