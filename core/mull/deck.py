"""The deck that a hand came from: a list, or just its counts of lands and cards."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from core import limits
from core.cards.card import Card, ManaSource
from core.cards.mana import LAND_TYPES
from core.context import Context
from core.errors import InputError
from core.mull.costs import ANY_MANA, on_time
from core.requests import Format, MullGuideRequest, Source
from core.wording import listed, plural

DEFAULTS = {Format.limited: (17, 40), Format.constructed: (24, 60), Format.commander: (37, 99)}
CURVES = {
    Format.limited: (2, 6, 6, 4, 3, 2),
    Format.constructed: (8, 11, 8, 5, 3, 1),
    Format.commander: (9, 17, 15, 9, 6, 6),
}
DEAREST = 6
SMALLEST_DECK = 15  # A hand, a scry, and six turns of draws.
LARGEST_LIMITED, SMALLEST_COMMANDER = 50, 90
UNKNOWN_COST = 3
MOST_UNKNOWN = 1 / 3

COUNTS = re.compile(
    r"(?P<lands>\d{1,9})(?: ?lands?)?"
    r"(?:(?: ?[/,:;\\-] ?| (?:out of |of |in |and )?)(?P<rest>\d{1,9})(?:(?P<spells> ?spells?)| ?cards?)?)?",
    re.IGNORECASE,
)
ANY_LAND = Card("land", f"Basic Land — {' '.join(LAND_TYPES)}", mana=ManaSource(ANY_MANA))


def plain_spell(value: int, name: str = "") -> Card:
    return Card(name or f"{value}-mana spell", "Spell", f"{{{value}}}", value)


@dataclass(frozen=True)
class Deck:
    format: Format
    lands: int
    size: int
    cards: tuple[Card, ...] = ()  # Each copy in a list's main deck, in order of name.
    commanders: tuple[Card, ...] = ()
    side: Mapping[str, int] = field(default_factory=dict)

    def curve(self, spells: int) -> list[int]:
        """That many spells at mana values 1 to 6, in the proportions of the list, or else of the format."""
        held = Counter(min(on_time(card), DEAREST) for card in self.cards if not card.plays_as_land)
        shape = [held[value] for value in range(1, DEAREST + 1)] if held else CURVES[self.format]
        counts, remainders = map(list, zip(*(divmod(share * spells, sum(shape)) for share in shape), strict=True))
        for at in sorted(range(DEAREST), key=lambda at: -remainders[at])[: spells - sum(counts)]:
            counts[at] += 1
        return counts

    def holding(self, hand: Sequence[Card]) -> Self:
        """A list to stand for a deck of counts: the hand's cards, among plain spells and lands of every colour."""
        curve = self.curve(self.size - self.lands)
        for card in hand:
            if not card.plays_as_land:
                curve[min((at for at in range(DEAREST) if curve[at]), key=lambda at: abs(at + 1 - on_time(card)))] -= 1
        lands = [ANY_LAND] * (self.lands - sum(card.plays_as_land for card in hand))
        spells = [plain_spell(value) for value, count in enumerate(curve, start=1) for _ in range(count)]
        return replace(self, cards=(*sorted(hand, key=lambda card: card.name), *lands, *spells))


def read_deck(request: MullGuideRequest, context: Context) -> tuple[Deck, list[str]]:
    if request.deck is None:
        format = request.format or Format.limited
        lands, size = DEFAULTS[format]
        return Deck(format, lands, size), [f"Assumed a {format.title()} deck with {lands} lands in {size} cards."]
    counts = COUNTS.fullmatch(" ".join(request.deck.data[:100].decode(errors="replace").split()))
    deck, notes = _counted(counts, request.format) if counts else _listed(request.deck, request.format, context)
    if deck.format is Format.commander and deck.size == 100:
        notes.append(
            "All 100 cards were taken to be in the library. Leave the commander out, or list it under Commander."
        )
    return deck, notes


def _counted(counts: re.Match[str], format: Format | None) -> tuple[Deck, list[str]]:
    lands, notes = int(counts["lands"]), []
    if counts["rest"]:
        size = int(counts["rest"]) + lands * bool(counts["spells"])
    else:
        format = format or min(DEFAULTS, key=lambda each: abs(DEFAULTS[each][0] - lands))
        size = DEFAULTS[format][1]
        notes.append(f"Assumed a {format.title()} deck of {size} cards. For another size, write {lands}/CARDS.")
    if lands > size:
        raise InputError(f"A deck of {size:,} cards cannot hold {lands:,} lands. Write lands, then cards, as in 17/40.")
    _check_size(size)
    return Deck(format or _format_of(size), lands, size), notes


def _listed(source: Source, format: Format | None, context: Context) -> tuple[Deck, list[str]]:
    from core.decklists.read import read_list  # Slow to load, and a deck of counts never needs it.
    from core.decklists.unknown import suggestions, with_suggestion

    pool = context.cards
    decklist, notes = read_list(source, pool)
    size = sum(decklist.main.values())
    _check_size(size)
    if len(decklist.commanders) > 2:
        raise InputError(f"That list has {len(decklist.commanders)} commanders. Put a line that says Deck below them.")
    if unknown := [name for name in decklist.unknown if name in decklist.main or name in decklist.commanders]:
        suggested = suggestions(unknown[:3], pool)
        names = listed((with_suggestion(name, suggested) for name in unknown), most=3)
        if sum(decklist.main.get(name, 0) for name in unknown) > MOST_UNKNOWN * size:
            raise InputError(f"Too much of this list is not in the card pool: {names}. Mend it, or give counts: 17/40.")
        notes.append(f"Not in the card pool, so counted as spells that cost {UNKNOWN_COST}: {names}.")

    def card(name: str) -> Card:
        return pool.find(name) or plain_spell(UNKNOWN_COST, name)

    cards = tuple(card(name) for name in sorted(decklist.main) for _ in range(decklist.main[name]))
    lands, commanders = sum(each.plays_as_land for each in cards), tuple(map(card, decklist.commanders))
    return Deck(format or _format_of(size), lands, size, cards, commanders, decklist.side), notes


def _check_size(size: int) -> None:
    if not SMALLEST_DECK <= size <= limits.MULLIGAN_DECK_CARDS:
        raise InputError(
            f"That deck has {plural(size, 'card')}, and it must have {SMALLEST_DECK} to {limits.MULLIGAN_DECK_CARDS}. "
            "Give the whole list, or its lands and cards, as in 17/40."
        )


def _format_of(size: int) -> Format:
    if size <= LARGEST_LIMITED:
        return Format.limited
    return Format.commander if size >= SMALLEST_COMMANDER else Format.constructed
