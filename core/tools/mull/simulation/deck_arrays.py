"""A deck as arrays of facts about its cards, with mana packed so that one subtraction tells whether a cost is paid.

A packed value holds a demand or supply vector (see game.mana) as bit fields, the total first. In a player's
mana each field has a guard bit on top, which survives the subtraction of a cost only if there was enough.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from core.cards.card import Card
from core.formats.format_rules import COMMANDER
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.mana import (
    ANY_MANA,
    ManaCost,
    ManaSupply,
    colour_sets,
    demand_vector,
    is_accelerant,
    mana_supply,
    supply_vector,
    ways_to_pay,
)
from core.tools.mull.game.rules import FULL_HAND

CardIds = NDArray[np.int16]
Flags = NDArray[np.bool_]
PackedMana = NDArray[np.uint64]  # The first axis runs over the 64-bit words that the fields take.

SECOND_SOURCE_SHIFT = len(ANY_MANA)  # In a mask of colours, the bits from here on stand for a second source of each.
X_VALUE = 1  # Nobody casts Walking Ballista for nothing.
MAX_COST = 99  # Anything more expensive is never cast either, and would not fit in a byte.


class DeckArrays:
    """Each array is indexed by card id. Ids run from the most expensive card, so a sorted hand is in casting order."""

    def __init__(self, deck: PlayerDeck, turns: int) -> None:
        all_copies, lands = (*deck.cards, *deck.commanders), deck.distinct_lands()
        supply_of = {
            card: mana_supply(card, lands) if card.plays_as_land or is_accelerant(card) else ManaSupply()
            for card in dict.fromkeys(all_copies)
        }
        deck_colours = {colour for supply in supply_of.values() for colour in supply.colours}
        cost_of = {card: _cheapest_cost(card, deck_colours) for card in supply_of}

        self.cards = sorted(supply_of, key=lambda card: _casting_order(cost_of[card]))
        id_of = {card: card_id for card_id, card in enumerate(self.cards)}
        self.library = np.array([id_of[card] for card in deck.cards], np.int16)
        self.commanders = np.array([id_of[card] for card in deck.commanders], np.int16)

        supplies = [supply_of[card] for card in self.cards]
        costs = [cost_of[card] or ManaCost(0, ()) for card in self.cards]
        self.is_land = np.array([card.plays_as_land for card in self.cards])
        self.is_castable = np.array([cost_of[card] is not None for card in self.cards])
        self.enters_tapped = np.array([supply.tapped for supply in supplies])
        self.mana_made = np.array([supply.amount for supply in supplies], np.uint8)
        self.total_cost = np.array([min(cost.total, MAX_COST) for cost in costs], np.uint8)
        self.is_accelerant = ~self.is_land & (self.mana_made > 0)
        self.taps_at_once = self.is_accelerant & ~self.enters_tapped & [_can_tap_at_once(card) for card in self.cards]
        self.colours_made = np.array([_colour_mask(supply.colours) for supply in supplies], np.uint16)
        self.colours_needed = np.array([_needed_colour_mask(cost) for cost in costs], np.uint16)

        # A field must be wide enough for the mana of the best cards that one game could see.
        cards_seen = FULL_HAND + COMMANDER.most_commanders + turns
        max_mana = sum(sorted(supply_of[card].amount for card in all_copies)[-cards_seen:])
        unpayable = max_mana + 1
        guard_bit = 1 << unpayable.bit_length()
        field_bits = guard_bit.bit_length()
        sets = colour_sets(pip for cost in costs for pip in cost.pips)
        demands = [[min(demand, unpayable) for demand in demand_vector(cost, sets)] for cost in costs]
        self.packed_cost = _pack(demands, field_bits)
        self.packed_supply = _pack([supply_vector(supply, sets) for supply in supplies], field_bits)
        self.guard_bits = _pack([[guard_bit] * (len(sets) + 1)], field_bits)  # Alone, they are a player with no mana.
        self._total_mask = np.uint64(guard_bit - 1)

    def total_mana(self, mana: PackedMana) -> NDArray[np.uint64]:
        """Unpack how much mana there is in all."""
        total: NDArray[np.uint64] = mana[0] & self._total_mask
        return total


def _pack(vectors: Sequence[Sequence[int]], field_bits: int) -> PackedMana:
    """Pack each vector into as few words as hold it. The result is by word, then by vector."""
    fields, fields_per_word = np.array(vectors, np.uint64), 64 // field_bits
    words = []
    for first in range(0, fields.shape[1], fields_per_word):
        in_word = fields[:, first : first + fields_per_word]
        shifts = np.arange(in_word.shape[1], dtype=np.uint64) * field_bits
        words.append((in_word << shifts).sum(axis=1))
    return np.array(words)


def _cheapest_cost(card: Card, deck_colours: set[str]) -> ManaCost | None:
    """Return the cheapest way to pay that the deck has the colours for, or None if the card is never cast."""
    ways = [] if card.is_land else ways_to_pay(card, X_VALUE)
    return next((way for way in ways if all(deck_colours.intersection(pip) for pip in way.pips)), None)


def _casting_order(cost: ManaCost | None) -> int:
    return 1 if cost is None else -cost.total


def _can_tap_at_once(card: Card) -> bool:
    return "Creature" not in card.front_type and "Aura" not in card.front_type and not card.mana_has_catch


def _colour_mask(colours: Iterable[str]) -> int:
    return sum(1 << ANY_MANA.index(colour) for colour in set(colours))


def _needed_colour_mask(cost: ManaCost) -> int:
    repeated = [pip for pip in cost.pips if cost.pips.count(pip) > 1]
    return _colour_mask("".join(cost.pips)) | (_colour_mask("".join(repeated)) << SECOND_SOURCE_SHIFT)
