"""An opening hand's cards are known only as well as the player described them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from core.cards.card import Card
from core.cards.mana import SYMBOL, mana_value
from core.tools.mull.game.mana import printed_cost


class KnownBy(IntEnum):
    """These are the ways to describe a card, from the most precise to the vaguest.

    Cards of a deck can be given to descriptions greedily, in this order. If two descriptions overlap at all, the vaguer
    one fits every card that the other does, except for a kind, which the reader leaves only if it has cards to spare.
    """

    NAME = 0
    COST = 1
    MANA_VALUE = 2
    KIND = 3
    LAND_OR_SPELL = 4


@dataclass(frozen=True)
class HandCard:
    """This is one card in hand, such as "Forest", "1G", "3", "fetch land" or "spell"."""

    label: str
    is_land: bool
    known_by: KnownBy = KnownBy.LAND_OR_SPELL
    card: Card | None = None  # For a cost or a mana value, a made-up spell that has it.
    fits: frozenset[str] = frozenset()  # For a kind, the names of the list's cards that are of it.

    @classmethod
    def of(cls, card: Card) -> Self:
        return cls(card.name, card.plays_as_land, KnownBy.NAME, card)

    @classmethod
    def costing(cls, symbols: Sequence[str]) -> Self:
        """Describe a spell by its mana symbols, given without braces. A number alone is a mana value."""
        cost = "".join(f"{{{symbol}}}" for symbol in symbols)
        label = "".join(f"({symbol})" if "/" in symbol else symbol for symbol in symbols)
        known_by = KnownBy.MANA_VALUE if label.isdecimal() else KnownBy.COST
        return cls(label, False, known_by, Card(label, "Spell", cost, mana_value(cost)))

    @property
    def is_named(self) -> bool:
        return self.known_by is KnownBy.NAME

    def could_be(self, card: Card) -> bool:
        """Return whether a card of the deck fits this description."""
        if self.is_named or card.plays_as_land != self.is_land:
            return card == self.card
        if self.card is None:
            return self.known_by is KnownBy.LAND_OR_SPELL or card.name in self.fits
        if self.known_by is KnownBy.MANA_VALUE:
            return mana_value(printed_cost(card)) == self.card.mana_value
        return sorted(SYMBOL.findall(printed_cost(card))) == sorted(SYMBOL.findall(self.card.cost))


LAND = HandCard("land", is_land=True)
SPELL = HandCard("spell", is_land=False)
Hand = Sequence[HandCard]


def count_lands(hand: Iterable[HandCard]) -> int:
    return sum(held.is_land for held in hand)


def known_cards(hand: Hand) -> list[Card]:
    """Return the cards that the player gave a name or a cost for."""
    return [held.card for held in hand if held.card]


def named_cards(hand: Hand) -> list[Card]:
    return [held.card for held in hand if held.card and held.is_named]
