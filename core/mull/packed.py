"""A deck as arrays, by kind of card, with costs and mana packed so that one subtraction tells whether a cost is met.

A packed value has a field for the total and one for each of the `colour_sets`. In a pool of mana each field has a
guard bit on top, which survives the subtraction of a cost only if there is enough.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from core.cards.card import Card
from core.mull.costs import ANY_MANA, Cost, Supply, colour_sets, demands, is_accelerant, offers, supply, ways_to_pay
from core.mull.deck import Deck
from core.mull.rules import FULL_HAND

Packed = NDArray[np.uint64]  # The first axis runs over the words that the fields take.
SECOND_PIP = len(ANY_MANA)  # In a mask of colours, the bits from here on stand for a second source of each.
X_VALUE = 1  # Nobody casts Walking Ballista for nothing.


class PackedDeck:
    """Kinds are the distinct cards, dearest first, so that sorting a hand puts it in the order of casting."""

    def __init__(self, deck: Deck, turns: int) -> None:
        lands = [card for card in dict.fromkeys(deck.cards) if card.plays_as_land]
        gives = {
            card: supply(card, lands) if card.plays_as_land or is_accelerant(card) else Supply()
            for card in dict.fromkeys((*deck.cards, *deck.commanders))
        }
        made = {colour for each in gives.values() for colour in each.colours}
        cost_of = {card: _cost(card, made) for card in gives}
        self.cards = sorted(gives, key=lambda card: -cost.total if (cost := cost_of[card]) else 1)
        kind = {card: at for at, card in enumerate(self.cards)}
        self.library = np.array([kind[card] for card in deck.cards], np.int16)
        self.commanders = np.array([kind[card] for card in deck.commanders], np.int16)

        sources = [gives[card] for card in self.cards]
        costs = [cost_of[card] or Cost(0, ()) for card in self.cards]
        self.is_land = np.array([card.plays_as_land for card in self.cards])
        self.is_spell = np.array([cost_of[card] is not None for card in self.cards])
        self.tapped = np.array([source.tapped for source in sources])
        self.amount = np.array([source.amount for source in sources], np.uint8)
        self.value = np.array([min(cost.total, 99) for cost in costs], np.uint8)
        self.accelerates = ~self.is_land & (self.amount > 0)
        self.at_once = self.accelerates & ~self.tapped & [_ready_at_once(card) for card in self.cards]
        self.makes = np.array([_mask(source.colours) for source in sources], np.uint16)
        self.wants = np.array([_wanted(cost) for cost in costs], np.uint16)

        most_mana = sum(
            sorted(gives[card].amount for card in (*deck.cards, *deck.commanders))[-FULL_HAND - 2 - turns :]
        )
        self._width = (most_mana + 1).bit_length() + 1
        sets = colour_sets(pip for cost in costs for pip in cost.pips)
        self.cost = self._pack([[min(each, most_mana + 1) for each in demands(cost, sets)] for cost in costs])
        self.supply = self._pack([offers(source, sets) for source in sources])
        self.guards = self._pack([[1 << self._width - 1] * (len(sets) + 1)])
        self.total_field = np.uint64((1 << self._width - 1) - 1)

    def _pack(self, rows: Sequence[Sequence[int]]) -> Packed:
        fields, per_word = np.array(rows, np.uint64), 64 // self._width
        words = [fields[:, first : first + per_word] for first in range(0, fields.shape[1], per_word)]
        return np.array([(word << np.arange(word.shape[1], dtype=np.uint64) * self._width).sum(1) for word in words])


def _cost(card: Card, made: set[str]) -> Cost | None:
    """The cheapest way to pay that the deck has the colours for. None if it is never cast."""
    ways = [] if card.is_land else ways_to_pay(card, X_VALUE)
    return next((way for way in ways if all(made.intersection(pip) for pip in way.pips)), None)


def _ready_at_once(card: Card) -> bool:
    return "Creature" not in card.front_type and "Aura" not in card.front_type and not card.mana_has_catch


def _mask(colours: Iterable[str]) -> int:
    return sum(1 << ANY_MANA.index(colour) for colour in set(colours))


def _wanted(cost: Cost) -> int:
    twice = [pip for pip in cost.pips if cost.pips.count(pip) > 1]
    return _mask("".join(cost.pips)) | _mask("".join(twice)) << SECOND_PIP
