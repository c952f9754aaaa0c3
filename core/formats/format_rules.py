"""This is the one table of what each format asks of a deck: its size, sideboard, copies and command zone."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from core.cards.card import Card, Legality
from core.requests import GameFormat

OWN_COPY_LIMIT = re.compile(r"A deck can have (?:any number of|up to (\w+)) cards named")
NUMBER_WORDS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
LUTRI = "Lutri, the Spellchaser"  # Every singleton deck meets its condition.


class Leaders(Enum):
    """This says which cards may be a format's commanders, in the words that a player is told."""

    legends = "a legendary creature, or a card that says it can lead"
    legends_and_planeswalkers = "a legendary creature or planeswalker"
    uncommons = "a creature that was printed at uncommon"


class Restriction(Enum):
    """This says what Scryfall's `restricted` means in a format."""

    one_copy = auto()
    not_as_commander = auto()
    only_as_commander = auto()


@dataclass(frozen=True)
class FormatRules:
    """This says how a deck of one format is put together. A limit of None means that there is none."""

    name: GameFormat
    title: str
    deck_size: int  # Commanders included. It is exact in a format with commanders, and otherwise the minimum.
    sideboard_size: int | None  # The maximum.
    copies: int | None  # The most of one card, unless the card itself says otherwise.
    most_commanders: int = 0
    leaders: Leaders = Leaders.legends
    restricted: Restriction = Restriction.one_copy
    banned_companions: tuple[str, ...] = ()  # They may still be in the deck.
    basics_for_colourless: bool = False  # A colourless commander's deck may hold basic lands of one type.
    has_brackets: bool = False
    on_arena: bool = False  # Its cards are paid for in wildcards.
    also_on_arena: bool = False  # It is a paper format of which Arena has every card.

    @property
    def has_commanders(self) -> bool:
        return self.most_commanders > 0

    def most_copies(self, card: Card) -> int | None:
        """Return how many copies of a card a deck may hold, or None for any number."""
        if card.is_basic or self.copies is None:
            return None
        if self.restricted is Restriction.one_copy and card.legality(self.name) is Legality.restricted:
            return 1
        own_limit = OWN_COPY_LIMIT.search(card.text)
        if own_limit is None:
            return self.copies
        return NUMBER_WORDS.get(own_limit[1], self.copies) if own_limit[1] else None

    def legality(self, card: Card) -> Legality:
        """Return whether a card may be in the deck, other than as a commander. The answer is never `restricted`."""
        legality = card.legality(self.name)
        if legality is not Legality.restricted:
            return legality
        return Legality.not_legal if self.restricted is Restriction.only_as_commander else Legality.legal


_constructed = partial(FormatRules, deck_size=60, sideboard_size=15, copies=4)
_singleton = partial(FormatRules, deck_size=100, sideboard_size=0, copies=1, most_commanders=2)
_brawl = partial(_singleton, leaders=Leaders.legends_and_planeswalkers, basics_for_colourless=True, on_arena=True)

FORMAT_RULES = {
    rules.name: rules
    for rules in (
        _constructed(GameFormat.standard, "Standard", also_on_arena=True),
        _constructed(GameFormat.pioneer, "Pioneer"),
        _constructed(GameFormat.modern, "Modern"),
        _constructed(GameFormat.legacy, "Legacy"),
        _constructed(GameFormat.vintage, "Vintage"),
        _constructed(GameFormat.pauper, "Pauper"),
        _singleton(GameFormat.commander, "Commander", banned_companions=(LUTRI,), has_brackets=True),
        _singleton(
            GameFormat.duel, "Duel Commander", restricted=Restriction.not_as_commander, banned_companions=(LUTRI,)
        ),
        _brawl(GameFormat.brawl, "Brawl"),
        _brawl(GameFormat.standardbrawl, "Standard Brawl", deck_size=60),
        _singleton(
            GameFormat.paupercommander,
            "Pauper Commander",
            leaders=Leaders.uncommons,
            restricted=Restriction.only_as_commander,
        ),
        FormatRules(GameFormat.limited, "Limited", deck_size=40, sideboard_size=None, copies=None),
    )
}

# The three shapes of deck, for code that knows a list's size but not its format.
COMMANDER = FORMAT_RULES[GameFormat.commander]
CONSTRUCTED = FORMAT_RULES[GameFormat.standard]
LIMITED = FORMAT_RULES[GameFormat.limited]
