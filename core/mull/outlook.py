"""How a kept hand's mana is likely to go: land drops, colours, and each card's chance of being cast on time."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from core.cards.card import Card
from core.mull.castable import castable
from core.mull.costs import Supply, on_time, supply, ways_to_pay
from core.mull.deck import ANY_LAND, Deck
from core.mull.hand import Hand, Held, lands_in, without
from core.mull.odds import at_least
from core.mull.rules import Rules


@dataclass(frozen=True)
class Outlook:
    hand: Hand  # As typed.
    bottom: Hand
    deck: Deck
    rules: Rules

    @cached_property
    def kept(self) -> list[Held]:
        return without(self.hand, self.bottom)

    @cached_property
    def spells(self) -> list[Card]:
        """The kept spells whose cost is known, cheapest first."""
        cards = [held.card for held in self.kept if held.card and not held.is_land and ways_to_pay(held.card)]
        return sorted(cards, key=on_time)

    @property
    def lands_known(self) -> bool:
        """With no list, a land that is not named is taken to make any colour."""
        return not self.deck.cards or all(held.named for held in self.hand if held.is_land)

    def land_drop(self, lands: int, turn: int) -> float:
        left, wanted = self.deck.lands - lands_in(self.hand), lands - lands_in(self.kept)
        return at_least(wanted, left, self.deck.size - len(self.hand), self.rules.draws(turn))

    def castable(self, cards: list[Card]) -> dict[str, float]:
        if not self.lands_known:
            return {}
        return {card.name: castable(card, self.held, self.library, self.rules) for card in dict.fromkeys(cards)}

    def colour_by(self, colour: str, turn: int) -> float:
        """The chance of drawing a land that makes it."""
        sources = sum(colour in source.colours for source in self.library)
        return at_least(1, sources, len(self.library), self.rules.draws(turn))

    def supply(self, card: Card) -> Supply:
        return supply(card, self._lands)

    @cached_property
    def held(self) -> list[Supply]:
        return [self.supply(held.card or ANY_LAND) for held in self.kept if held.is_land]

    @cached_property
    def library(self) -> list[Supply]:
        left = Counter(card for card in self.deck.cards if card.plays_as_land)
        left.subtract(held.card for held in self.hand if held.card and held.is_land)
        if not self.deck.cards:
            left = Counter({ANY_LAND: self.deck.lands - lands_in(self.hand)})
        lands = [source for card, copies in left.items() for source in [self.supply(card)] * copies]
        return lands + [Supply()] * (self.deck.size - len(self.hand) - len(lands))

    @cached_property
    def _lands(self) -> list[Card]:
        return [card for card in dict.fromkeys(self.deck.cards) if card.plays_as_land] or [ANY_LAND]
