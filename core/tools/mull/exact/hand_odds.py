"""This module finds a kept hand's odds of its land drops, of finding a colour, and of casting each card on time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from core.cards.card import Card
from core.tools.mull.exact.castable import chance_to_cast_on_time
from core.tools.mull.exact.hypergeometric import chance_of_at_least
from core.tools.mull.game.deck import ANY_COLOUR_LAND, PlayerDeck
from core.tools.mull.game.hand import Hand, HandCard, count_lands
from core.tools.mull.game.mana import ManaSupply, mana_supply, on_time_turn, ways_to_pay
from core.tools.mull.game.rules import GameRules


@dataclass(frozen=True)
class HandOdds:
    """These odds count lands alone. Cards put on the bottom are neither held nor drawn."""

    hand: Hand  # As typed.
    bottom: Hand
    deck: PlayerDeck
    rules: GameRules

    @cached_property
    def kept(self) -> list[HandCard]:
        return list((Counter(self.hand) - Counter(self.bottom)).elements())

    @property
    def lands_kept(self) -> int:
        return count_lands(self.kept)

    @cached_property
    def kept_spells(self) -> list[Card]:
        """Return the kept spells whose cost is known, cheapest first."""
        cards = [held.card for held in self.kept if held.card and not held.is_land and ways_to_pay(held.card)]
        return sorted(cards, key=on_time_turn)

    @cached_property
    def kept_land_supplies(self) -> list[ManaSupply]:
        return [self.supply_of(held.card or ANY_COLOUR_LAND) for held in self.kept if held.is_land]

    @property
    def colours_are_known(self) -> bool:
        """Return whether the hand's colours can be told. With no list, an unnamed land is taken to make any."""
        return not self.deck.has_list or all(held.is_named for held in self.hand if held.is_land)

    def supply_of(self, card: Card) -> ManaSupply:
        return mana_supply(card, self._deck_lands)

    def chance_of_lands(self, lands: int, turn: int) -> float:
        """Return the chance of having kept or drawn so many lands by that turn."""
        wanted = lands - self.lands_kept
        return chance_of_at_least(wanted, self._lands_in_library, self._library_size, self.rules.draws_by(turn))

    def chance_of_colour(self, colour: str, turn: int) -> float:
        """Return the chance of drawing a land that makes the colour by that turn."""
        sources = sum(colour in supply.colours for supply in self._library)
        return chance_of_at_least(1, sources, self._library_size, self.rules.draws_by(turn))

    def chances_to_cast(self, cards: Iterable[Card]) -> dict[Card, float]:
        """Return the chance of casting on time each card that has a cost, or nothing if the colours are not known."""
        if not self.colours_are_known:
            return {}
        return {
            card: chance_to_cast_on_time(card, self.kept_land_supplies, self._library, self.rules)
            for card in dict.fromkeys(cards)
            if ways_to_pay(card)
        }

    @property
    def _library_size(self) -> int:
        return self.deck.size - len(self.hand)

    @property
    def _lands_in_library(self) -> int:
        return self.deck.lands - count_lands(self.hand)

    @cached_property
    def _library(self) -> list[ManaSupply]:
        """Return what each card of the library gives as a land, which for a spell is nothing."""
        if self.deck.has_list:
            lands = Counter(card for card in self.deck.cards if card.plays_as_land)
            lands.subtract(held.card for held in self.hand if held.card and held.is_land)
        else:
            lands = Counter({ANY_COLOUR_LAND: self._lands_in_library})
        supplies = []
        for card, copies in lands.items():
            supplies += [self.supply_of(card)] * copies
        return supplies + [ManaSupply()] * (self._library_size - len(supplies))

    @cached_property
    def _deck_lands(self) -> list[Card]:
        return self.deck.distinct_lands() or [ANY_COLOUR_LAND]
