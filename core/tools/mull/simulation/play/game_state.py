"""This module holds the state of one game, and the rules that change it. Nothing here makes a choice."""

from typing import TYPE_CHECKING

from core.tools.mull.effects.effect_types import Count, Discount, Effects, GameZone
from core.tools.mull.simulation.play.game_card import GameCard, PlayOption, colour_mask, with_source
from core.tools.mull.simulation.play.game_deck import GameDeck
from core.tools.mull.simulation.play.packed_mana import MOST_MANA, TOTAL

if TYPE_CHECKING:
    from core.tools.mull.simulation.play.goal_progress import GoalProgress

CARD_TYPES = ("land", "creature", "artifact", "enchantment", "planeswalker", "instant", "sorcery", "kindred", "battle")


class GameState:
    """This is one player's side of a game. The top of the library is the end of its list."""

    def __init__(self, deck: GameDeck, hand: list[GameCard], library: list[GameCard], random_number: int = 0) -> None:
        self.deck, self.packer = deck, deck.packer
        self.random_number = random_number  # It settles what the order of the library does not.
        self.goal: GoalProgress | None = None
        self.turn = 0
        self.hand, self.library = hand, library
        self.battlefield: list[GameCard] = []
        self.graveyard: list[GameCard] = []
        self.reached_graveyard: list[GameCard] = []
        self.seen = hand.copy()  # Every card that has been in hand or on the battlefield.
        self.fetched: list[GameCard] = []  # The fetch lands that have been used.
        self.cast: list[GameCard] = []
        self.known_on_top = self.entries = 0
        self.spent: float = 0  # The mana that spells have counted for.
        self.waiting: list[tuple[int, GameCard, Effects]] = []  # By the turn on which they happen.
        self.expiring: list[tuple[int, GameCard]] = []  # Cards in hand that can be played only up to that turn.
        self.stored: list[int] = []  # Treasures and the like.

        # These sum up the battlefield.
        self.sources: list[GameCard] = []
        self.statics: list[GameCard] = []
        self.usable: list[PlayOption] = []  # Activated abilities, and spells that can be cast from the graveyard.
        self.vial_counters: list[int] = []
        self.lands = self.colours = self.land_types = self.colours_of_all_lands = 0

        # These last for one turn.
        self.mana = self.land_drops = self.helpers_tapped = 0
        self.restricted: list[tuple[frozenset[GameCard], int]] = []
        self.upgrades: list[tuple[tuple[Count, ...], int]] = []  # Mana whose conditions do not hold yet.
        self.used: list[PlayOption] = []
        self.discarded: list[GameCard] = []
        self.sacrificed_value = 0

    def untap(self) -> None:
        """Start a turn, with the mana of every source ready."""
        self.turn += 1
        self.land_drops, self.helpers_tapped = 1, 0
        self.restricted, self.upgrades, self.used, self.discarded = [], [], [], []
        mana = 0
        for source in self.sources:
            mana += self.supply_of(source) if self.statics else source.supply
            self.upgrades += source.upgrades
            self.restricted += source.restricted
        self.mana = self.packer.add(mana, 0) if mana & TOTAL > MOST_MANA else mana
        for card in self.statics:
            self.land_drops += card.script.extra_land_drops
        if self.upgrades:
            self._claim_upgrades()

    def supply_of(self, source: GameCard) -> int:
        """Return what a source taps for, with what other permanents add to it."""
        supply = source.supply
        if source.is_land and self.colours_of_all_lands:
            supply = self.packer.either(supply, self.colours_of_all_lands)
        for card in self.statics:
            for kind, colours in card.script.extra_mana:
                if supply and source in self.deck.kinds[kind]:
                    supply += self.packer.supply((colours,))
        return supply

    def add_mana(self, mana: int) -> None:
        self.mana = self.packer.add(self.mana, mana)

    def times_tapped_for_mana(self, card: GameCard, tapped: bool = False) -> int:
        """Return how often a source would give its mana on the turn it enters: more than once with several Amulets."""
        script = card.script
        if card.is_slow:
            return 0
        if not (tapped or script.enters_tapped or (script.untapped_if and not self.holds(script.untapped_if))):
            return 1
        if not self.statics:
            return 0
        enters_untapped = card.is_land and any(each.script.lands_enter_untapped for each in self.statics)
        return max(enters_untapped, sum(each.script.untaps_lands for each in self.statics))

    def enter(self, card: GameCard, tapped: bool = False) -> None:
        """Put a permanent onto the battlefield. Its effects on entering are for the caller to resolve."""
        if card.is_source or card.is_land:
            times = self.times_tapped_for_mana(card, tapped)
            self.sources.append(card)
            self.lands += card.is_land
            self.land_types |= card.land_types
            self.colours = with_source(self.colours, card.colours_made)
            if times:
                self.add_mana(min(times, 4) * (self.supply_of(card) if self.statics else card.supply))
                self.upgrades += card.upgrades
                self.restricted += card.restricted
        self.battlefield.append(card)
        if card.activations:
            self.usable += card.activations
            if card.is_slow or (card.is_land and card.script.enters_tapped):
                self.used += [option for option in card.activations if option.play.taps]
        if card.has_statics:
            self._start_statics(card)
        if self.upgrades:
            self._claim_upgrades()

    def has_legend(self, card: GameCard) -> bool:
        """Return whether the legend rule would keep another copy of the card from staying."""
        return card.is_legendary and card in self.battlefield

    def leave(self, card: GameCard, to: GameZone) -> None:
        """Take a permanent off the battlefield. The mana that it gave this turn stays."""
        self.battlefield.remove(card)
        for option in card.activations:
            self.usable.remove(option)
        if card.has_statics:
            self.statics.remove(card)
        if card.is_source or card.is_land:
            self.sources.remove(card)
            self.lands -= card.is_land
            self.colours = 0
            for source in self.sources:
                self.colours = with_source(self.colours, source.colours_made)
        self.put(card, to)

    def put(self, card: GameCard, to: GameZone) -> None:
        """Put a card that is in no zone into one other than the battlefield."""
        if to is GameZone.GRAVEYARD:
            self.graveyard.append(card)
            self.reached_graveyard.append(card)
            self.usable += card.flashbacks
        elif to is GameZone.HAND:
            self.hand.append(card)
        elif to is GameZone.TOP:
            self.library.append(card)
            self.known_on_top += 1
        elif to is GameZone.BOTTOM:
            self.library.insert(0, card)
        elif to is GameZone.ADVENTURE and card.after_adventure:
            self.hand.append(card.after_adventure)

    def discard(self, card: GameCard, to: GameZone = GameZone.GRAVEYARD) -> None:
        self.hand.remove(card)
        self.put(card, to)
        if to is GameZone.GRAVEYARD:
            self.discarded.append(card)

    def use_fetch_land(self, land: GameCard) -> None:
        self.put(land, GameZone.GRAVEYARD)
        self.fetched.append(land)

    def take_from_graveyard(self, card: GameCard) -> None:
        self.graveyard.remove(card)
        for option in card.flashbacks:
            self.usable.remove(option)

    def take_from_top(self, cards: int) -> list[GameCard]:
        """Take up to so many cards off the library, the top one first."""
        taken = self.library[: -cards - 1 : -1]
        del self.library[len(self.library) - len(taken) :]
        self.known_on_top = max(0, self.known_on_top - cards)
        return taken

    def take_from_library(self, card: GameCard) -> None:
        """Search for a card and shuffle. The order is random already, so only what was known of it has to go."""
        library = self.library
        for known in self.take_from_top(self.known_on_top) if self.known_on_top else ():
            library.insert(0, known)
        # Always taking the top copy, or the bottom one, would change the odds of drawing another.
        place = library.index(card)
        for _ in range(self.random_number % library.count(card)):
            place = library.index(card, place + 1)
        del library[place]

    def zone(self, zone: GameZone) -> list[GameCard]:
        if zone is GameZone.BATTLEFIELD:
            return self.battlefield
        return {GameZone.HAND: self.hand, GameZone.GRAVEYARD: self.graveyard, GameZone.DISCARDED: self.discarded}[zone]

    def holds(self, condition: Count) -> bool:
        count = sum(map(self.deck.kinds[condition.kind].__contains__, self.zone(condition.zone)))
        return condition.least <= count <= condition.most

    def saving(self, option: PlayOption) -> int:
        """Return how much less than its printed cost an option takes now."""
        saved = 0
        for discount in option.play.discounts:
            saved += discount.each * self._counted_for(discount)
        if option.play.is_cast:
            for card in self.statics:
                for kind, amount in card.script.reduces:
                    saved += amount * (option.card in self.deck.kinds[kind])
        return min(saved, option.generic)

    def _counted_for(self, discount: Discount) -> int:
        kinds, zone = self.deck.kinds, self.zone(discount.zone)
        if discount.by_type and discount.kind == "land":
            return self.land_types.bit_count() if self.lands else 0
        if discount.by_type:
            return sum(not kinds[card_type].isdisjoint(zone) for card_type in CARD_TYPES)
        matching = kinds[discount.kind]
        if discount.uses_them and discount.zone is GameZone.BATTLEFIELD:
            return max(0, sum(card in matching and not card.supply & TOTAL for card in zone) - self.helpers_tapped)
        return sum(map(matching.__contains__, zone))

    def _start_statics(self, card: GameCard) -> None:
        script = card.script
        self.statics.append(card)
        self.land_drops += script.extra_land_drops
        if script.is_vial:
            self.vial_counters.append(0)
        if script.gives_land_types:
            self.land_types |= colour_mask(script.gives_land_types)
            given = self.packer.supply((script.gives_land_types,))
            self.colours_of_all_lands = self.packer.either(self.colours_of_all_lands, given)

    def _claim_upgrades(self) -> None:
        for upgrade in self.upgrades.copy():
            if all(map(self.holds, upgrade[0])):
                self.add_mana(upgrade[1])
                self.upgrades.remove(upgrade)
