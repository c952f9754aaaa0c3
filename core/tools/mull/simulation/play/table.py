"""The state of one game, and the rules that change it. Nothing here makes a choice."""

from typing import TYPE_CHECKING

from core.tools.mull.effects.vocabulary import Count, Discount, Effects, Zone
from core.tools.mull.simulation.play.kit import Kit
from core.tools.mull.simulation.play.packed_mana import MOST_MANA, TOTAL
from core.tools.mull.simulation.play.pieces import Option, Piece, colour_mask, with_source

if TYPE_CHECKING:
    from core.tools.mull.simulation.play.pursuit import Pursuit

CARD_TYPES = ("land", "creature", "artifact", "enchantment", "planeswalker", "instant", "sorcery", "kindred", "battle")


class Table:
    """This is one player's side of a game. The top of the library is the end of its list."""

    def __init__(self, kit: Kit, hand: list[Piece], library: list[Piece], luck: int = 0) -> None:
        self.kit, self.packer = kit, kit.packer
        self.luck = luck  # A random number, for what the order of the library does not settle.
        self.pursuit: Pursuit | None = None
        self.turn = 0
        self.hand, self.library = hand, library
        self.battlefield: list[Piece] = []
        self.graveyard: list[Piece] = []
        self.reached_graveyard: list[Piece] = []
        self.seen = hand.copy()  # Every card that has been in hand or on the battlefield.
        self.cast: list[Piece] = []
        self.known_on_top = self.entries = 0
        self.spent: float = 0  # The mana that spells have counted for.
        self.waiting: list[tuple[int, Piece, Effects]] = []  # By the turn on which they happen.
        self.expiring: list[tuple[int, Piece]] = []  # Cards in hand that can be played only up to that turn.
        self.stored: list[int] = []  # Treasures and the like.

        # These sum up the battlefield.
        self.sources: list[Piece] = []
        self.statics: list[Piece] = []
        self.usable: list[Option] = []  # Activated abilities, and spells that can be cast from the graveyard.
        self.vial_counters: list[int] = []
        self.lands = self.colours = self.land_types = self.colours_of_all_lands = 0

        # These last for one turn.
        self.mana = self.land_drops = self.helpers_tapped = 0
        self.restricted: list[tuple[frozenset[Piece], int]] = []
        self.upgrades: list[tuple[tuple[Count, ...], int]] = []  # Mana whose conditions do not hold yet.
        self.used: list[Option] = []
        self.discarded: list[Piece] = []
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
        for piece in self.statics:
            self.land_drops += piece.script.extra_land_drops
        if self.upgrades:
            self._claim_upgrades()

    def supply_of(self, source: Piece) -> int:
        """Return what a source taps for, with what other permanents add to it."""
        supply = source.supply
        if source.is_land and self.colours_of_all_lands:
            supply = self.packer.either(supply, self.colours_of_all_lands)
        for piece in self.statics:
            for kind, colours in piece.script.boosts:
                if supply and source in self.kit.kinds[kind]:
                    supply += self.packer.supply((colours,))
        return supply

    def add_mana(self, mana: int) -> None:
        self.mana = self.packer.add(self.mana, mana)

    def times_tapped_for_mana(self, piece: Piece, tapped: bool = False) -> int:
        """Return how often a source would give its mana on the turn it enters: more than once with several Amulets."""
        script = piece.script
        if piece.is_slow:
            return 0
        if not (tapped or script.enters_tapped or (script.untapped_if and not self.holds(script.untapped_if))):
            return 1
        if not self.statics:
            return 0
        enters_untapped = piece.is_land and any(each.script.lands_enter_untapped for each in self.statics)
        return max(enters_untapped, sum(each.script.untaps_lands for each in self.statics))

    def enter(self, piece: Piece, tapped: bool = False) -> None:
        """Put a permanent onto the battlefield. Its effects on entering are for the caller to resolve."""
        if piece.is_source or piece.is_land:
            times = self.times_tapped_for_mana(piece, tapped)
            self.sources.append(piece)
            self.lands += piece.is_land
            self.land_types |= piece.land_types
            self.colours = with_source(self.colours, piece.colours_made)
            if times:
                self.add_mana(min(times, 4) * (self.supply_of(piece) if self.statics else piece.supply))
                self.upgrades += piece.upgrades
                self.restricted += piece.restricted
        self.battlefield.append(piece)
        if piece.activations:
            self.usable += piece.activations
            if piece.is_slow or (piece.is_land and piece.script.enters_tapped):
                self.used += [option for option in piece.activations if option.play.taps]
        if piece.has_statics:
            self._start_statics(piece)
        if self.upgrades:
            self._claim_upgrades()

    def leave(self, piece: Piece, to: Zone) -> None:
        """Take a permanent off the battlefield. The mana that it gave this turn stays."""
        self.battlefield.remove(piece)
        for option in piece.activations:
            self.usable.remove(option)
        if piece.has_statics:
            self.statics.remove(piece)
        if piece.is_source or piece.is_land:
            self.sources.remove(piece)
            self.lands -= piece.is_land
            self.colours = 0
            for source in self.sources:
                self.colours = with_source(self.colours, source.colours_made)
        self.put(piece, to)

    def put(self, piece: Piece, to: Zone) -> None:
        """Put a card that is in no zone into one other than the battlefield."""
        if to is Zone.GRAVEYARD:
            self.graveyard.append(piece)
            self.reached_graveyard.append(piece)
            self.usable += piece.flashbacks
        elif to is Zone.HAND:
            self.hand.append(piece)
        elif to is Zone.TOP:
            self.library.append(piece)
            self.known_on_top += 1
        elif to is Zone.BOTTOM:
            self.library.insert(0, piece)
        elif to is Zone.ADVENTURE and piece.after_adventure:
            self.hand.append(piece.after_adventure)

    def discard(self, piece: Piece, to: Zone = Zone.GRAVEYARD) -> None:
        self.hand.remove(piece)
        self.put(piece, to)
        if to is Zone.GRAVEYARD:
            self.discarded.append(piece)

    def take_from_graveyard(self, piece: Piece) -> None:
        self.graveyard.remove(piece)
        for option in piece.flashbacks:
            self.usable.remove(option)

    def take_from_top(self, cards: int) -> list[Piece]:
        """Take up to so many cards off the library, the top one first."""
        taken = self.library[: -cards - 1 : -1]
        del self.library[len(self.library) - len(taken) :]
        self.known_on_top = max(0, self.known_on_top - cards)
        return taken

    def take_from_library(self, piece: Piece) -> None:
        """Search for a card and shuffle. The order is random already, so only what was known of it has to go."""
        library = self.library
        for known in self.take_from_top(self.known_on_top) if self.known_on_top else ():
            library.insert(0, known)
        # Always taking the top copy, or the bottom one, would change the odds of drawing another.
        place = library.index(piece)
        for _ in range(self.luck % library.count(piece)):
            place = library.index(piece, place + 1)
        del library[place]

    def zone(self, zone: Zone) -> list[Piece]:
        if zone is Zone.BATTLEFIELD:
            return self.battlefield
        return {Zone.HAND: self.hand, Zone.GRAVEYARD: self.graveyard, Zone.DISCARDED: self.discarded}[zone]

    def holds(self, condition: Count) -> bool:
        count = sum(map(self.kit.kinds[condition.kind].__contains__, self.zone(condition.zone)))
        return condition.least <= count <= condition.most

    def saving(self, option: Option) -> int:
        """Return how much less than its printed cost an option takes now."""
        saved = 0
        for discount in option.play.discounts:
            saved += discount.each * self._counted_for(discount)
        if option.play.is_cast:
            for piece in self.statics:
                for kind, amount in piece.script.reduces:
                    saved += amount * (option.piece in self.kit.kinds[kind])
        return min(saved, option.generic)

    def _counted_for(self, discount: Discount) -> int:
        kinds, zone = self.kit.kinds, self.zone(discount.zone)
        if discount.by_type and discount.kind == "land":
            return self.land_types.bit_count() if self.lands else 0
        if discount.by_type:
            return sum(not kinds[card_type].isdisjoint(zone) for card_type in CARD_TYPES)
        matching = kinds[discount.kind]
        if discount.uses_them and discount.zone is Zone.BATTLEFIELD:
            return max(0, sum(piece in matching and not piece.supply & TOTAL for piece in zone) - self.helpers_tapped)
        return sum(map(matching.__contains__, zone))

    def _start_statics(self, piece: Piece) -> None:
        script = piece.script
        self.statics.append(piece)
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
