"""This module works out what the network knows about a commander, and about how each card suits it."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from core.cards.card import COLOURS, Card
from core.formats.commanders import identity_of
from core.tools.brew.scores.card_features import SUBTYPE_KINDS, TEXT_KINDS, CardFeatures, count_colours
from core.tools.brew.scores.strategy_features import strategy_features
from core.tools.brew.scores.term_index import Floats, Mask, Positions
from core.tools.brew.strategy.strategy import Strategy

# Each pair asks whether a commander's term of the first kind is among a card's terms of the second. For example,
# ("mention", "subtype") links a commander that speaks of Goblins to the cards that are Goblins.
LINKED_KINDS = (
    *product(SUBTYPE_KINDS, repeat=2),
    ("word", "type"),
    ("type", "word"),
    ("word", "keyword"),
    ("keyword", "word"),
    ("keyword", "keyword"),
)


class CommanderFeatures:
    """This holds a commander's or a pair's features, and the positions of the cards that its deck may hold.

    A `stand_in` is another commander whose text and stats are used instead, while the colours stay the same.
    `legal` marks the cards of a format other than Commander.
    """

    def __init__(
        self,
        cards: CardFeatures,
        commanders: Sequence[Card],
        strategy: Strategy,
        stand_in: Card | None = None,
        legal: Mask | None = None,
    ) -> None:
        position = cards.pool.position
        own_positions = [position[commander.name] for commander in commanders]
        self.commanders = commanders
        self.positions = [position[stand_in.name]] if stand_in else own_positions
        self.strategy = strategy
        self.cards = cards
        self._identity = identity_of(commanders)  # Not the pool's, since some commanders choose their colour.
        self._colours = count_colours([self._identity])[:, 0]
        allowed = (cards.is_scored if legal is None else legal) & ((1 - self._colours) @ cards.identity == 0)
        allowed[own_positions] = False
        self.candidates: Positions = np.flatnonzero(allowed)

    def of_commander(self) -> dict[str, float]:
        """Return by name the commander's features as a card, averaged over a pair, and its number of colours."""
        features = {name: float(values[self.positions].mean()) for name, values in self.cards.by_name.items()}
        for count in range(1, len(COLOURS) + 1):
            features[f"{count} or more colours"] = float(self._colours.sum() >= count)
        features["has key cards"] = float(bool(self.strategy.key_cards))
        features["engines read"] = float(np.log1p(len(self.strategy.readings)))
        return features

    def deck_terms(self) -> list[str]:
        """Return the terms that describe the deck as a whole: its colours and its engines."""
        read = [reading.engine for reading in self.strategy.readings]
        terms = [f"colours {self._identity}", *(f"colour {colour}" for colour in self._identity)]
        for origin, engines in (("read", read), ("playbook", self.strategy.engines)):
            terms += [f"engine {engine.name}" for engine in engines]
            terms += [f"{origin} creature type" if each.creature_type else f"{origin} {each.name}" for each in engines]
        return sorted(set(terms))

    def of_cards(self) -> dict[str, Floats]:
        """Return by name the features of every card in the pool: its own, and those that tie it to the commander."""
        mana_values = self.cards.by_name["mana value"]
        features = self.cards.by_name | self._colour_features() | self._term_features()
        features |= strategy_features(self.cards, self.strategy, self.candidates)
        features["mana value gap"] = np.abs(mana_values - mana_values[self.positions].mean())
        return features

    def _colour_features(self) -> dict[str, Floats]:
        """Measure how the colours that each card makes, fetches, mentions and costs suit the deck's."""
        cards, deck_colours = self.cards, self._colours
        colour_count = max(deck_colours.sum(), 1)
        uses = {"made": cards.colours_made, "fetched": cards.colours_fetched, "mentioned": cards.colours_mentioned}
        features = {}
        for use, colours in uses.items():
            in_deck, off_colour = deck_colours @ colours, (1 - deck_colours) @ colours
            features[f"deck colours {use}"] = in_deck / colour_count
            features[f"two deck colours {use}"] = (in_deck >= 2).astype(np.float32)
            features[f"other colours {use}"] = np.minimum(off_colour, 2) / 2
        commander_pips = count_colours([commander.cost for commander in self.commanders]).sum(axis=1)
        features["deck colours in identity"] = deck_colours @ cards.identity / colour_count
        features["difficulty of casting"] = deck_colours @ cards.pips * (colour_count - 1) / 6
        features["commander's pips in identity"] = commander_pips / max(commander_pips.sum(), 1) @ cards.identity
        return features

    def _term_features(self) -> dict[str, Floats]:
        """Measure what each card's terms have in common with the commander's."""
        indexes = self.cards.indexes
        terms = {kind: index.terms_of(self.positions) for kind, index in indexes.items()}
        features = {}
        for kind in TEXT_KINDS:
            features[f"{kind} similarity"] = 5 * indexes[kind].similarity(terms[kind])
            features[f"rarest shared {kind}"] = 2 * indexes[kind].rarest_shared(terms[kind]) ** 2
        for commander_kind, card_kind in LINKED_KINDS:
            rarest = indexes[card_kind].rarest_shared(terms[commander_kind])
            features[f"commander's {commander_kind} as card's {card_kind}"] = 2 * rarest
        return features
