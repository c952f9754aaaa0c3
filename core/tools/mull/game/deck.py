"""The deck that a hand came from is known either as a list or only by its counts of lands and cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from core.cards.card import Card, ManaSource
from core.cards.mana import LAND_TYPES
from core.requests import Format
from core.tools.mull.game.mana import ANY_MANA, on_time_turn

TOP_OF_CURVE = 6  # More expensive spells are counted at this mana value.
MANA_VALUES = range(1, TOP_OF_CURVE + 1)
TYPICAL_CURVES = {
    Format.limited: (2, 6, 6, 4, 3, 2),
    Format.constructed: (8, 11, 8, 5, 3, 1),
    Format.commander: (9, 17, 15, 9, 6, 6),
}
ANY_COLOUR_LAND = Card("land", f"Basic Land — {' '.join(LAND_TYPES)}", mana=ManaSource(ANY_MANA))


def generic_spell(mana_value: int, name: str = "") -> Card:
    """Make up a spell that costs only generic mana and does nothing."""
    return Card(name or f"{mana_value}-mana spell", "Spell", f"{{{mana_value}}}", mana_value)


@dataclass(frozen=True)
class PlayerDeck:
    """A deck always has its counts. It has `cards` too when the player gave a list."""

    format: Format
    lands: int
    size: int
    cards: tuple[Card, ...] = ()  # Each copy in the main deck, in order of name.
    commanders: tuple[Card, ...] = ()
    sideboard: Mapping[str, int] = field(default_factory=dict)
    before_boarding: tuple[Card, ...] = ()  # The main deck as listed, if `cards` now holds some of the sideboard.

    @property
    def has_list(self) -> bool:
        return bool(self.cards)

    @property
    def is_made_up(self) -> bool:
        """Return whether the list was filled in round a hand, and is not the player's."""
        return ANY_COLOUR_LAND in self.cards

    @property
    def spells(self) -> int:
        return self.size - self.lands

    def distinct_lands(self) -> list[Card]:
        return [card for card in dict.fromkeys(self.cards) if card.plays_as_land]

    def curve(self) -> list[int]:
        """Share the deck's spells among mana values 1 to 6, in the proportions of its list or else of its format."""
        listed = Counter(min(on_time_turn(card), TOP_OF_CURVE) for card in self.cards if not card.plays_as_land)
        shares = [listed[value] for value in MANA_VALUES] if listed else TYPICAL_CURVES[self.format]
        counts = [share * self.spells // sum(shares) for share in shares]
        remainders = [share * self.spells % sum(shares) for share in shares]
        largest_remainder_first = sorted(range(TOP_OF_CURVE), key=lambda index: -remainders[index])
        for index in largest_remainder_first[: self.spells - sum(counts)]:
            counts[index] += 1
        return counts

    def with_made_up_list(self, known: Sequence[Card]) -> Self:
        """Give a deck of counts a list: the known cards, filled up with generic spells and lands of every colour."""
        spell_counts = dict(zip(MANA_VALUES, self.curve(), strict=True))
        land_count = self.lands
        for card in known:
            if card.plays_as_land:
                land_count -= 1
            else:
                values_left = [value for value, count in spell_counts.items() if count]
                nearest = min(values_left, key=lambda value: abs(value - on_time_turn(card)))
                spell_counts[nearest] -= 1
        lands = [ANY_COLOUR_LAND] * land_count
        spells = [generic_spell(value) for value, count in spell_counts.items() for _ in range(count)]
        return replace(self, cards=(*sorted(known, key=lambda card: card.name), *lands, *spells))
