"""This is the one table of what each format asks of a deck: its size, sideboard, copies and command zone."""

import re
from dataclasses import dataclass
from enum import StrEnum

from core.cards.card import Card

OWN_COPY_LIMIT = re.compile(r"A deck can have (?:any number of|up to (\w+)) cards named")
NUMBER_WORDS = {"seven": 7, "nine": 9}


class GameFormat(StrEnum):
    """Each format goes by the name that Scryfall gives it."""

    standard = "standard"
    pioneer = "pioneer"
    modern = "modern"
    legacy = "legacy"
    vintage = "vintage"
    pauper = "pauper"
    commander = "commander"
    duel = "duel"
    brawl = "brawl"
    standardbrawl = "standardbrawl"
    paupercommander = "paupercommander"
    limited = "limited"


@dataclass(frozen=True)
class FormatRules:
    """Says how a deck of one format is put together. A limit of None means that there is none."""

    title: str
    deck_size: int  # Commanders included. It is exact in a format with commanders, and otherwise the minimum.
    sideboard_size: int | None  # The maximum.
    copies: int | None  # The most of one card, unless the card itself says otherwise.
    most_commanders: int = 0

    @property
    def has_commanders(self) -> bool:
        return self.most_commanders > 0

    def most_copies(self, card: Card) -> int | None:
        """Return how many copies of a card a deck may hold, or None for any number."""
        if card.is_basic or self.copies is None:
            return None
        own_limit = OWN_COPY_LIMIT.search(card.text)
        if own_limit is None:
            return self.copies
        return NUMBER_WORDS.get(own_limit[1], self.copies) if own_limit[1] else None


def _constructed(title: str) -> FormatRules:
    return FormatRules(title, deck_size=60, sideboard_size=15, copies=4)


def _singleton(title: str, deck_size: int) -> FormatRules:
    return FormatRules(title, deck_size, sideboard_size=0, copies=1, most_commanders=2)


FORMAT_RULES = {
    GameFormat.standard: _constructed("Standard"),
    GameFormat.pioneer: _constructed("Pioneer"),
    GameFormat.modern: _constructed("Modern"),
    GameFormat.legacy: _constructed("Legacy"),
    GameFormat.vintage: _constructed("Vintage"),
    GameFormat.pauper: _constructed("Pauper"),
    GameFormat.commander: _singleton("Commander", 100),
    GameFormat.duel: _singleton("Duel Commander", 100),
    GameFormat.brawl: _singleton("Brawl", 100),
    GameFormat.standardbrawl: _singleton("Standard Brawl", 60),
    GameFormat.paupercommander: _singleton("Pauper Commander", 100),
    GameFormat.limited: FormatRules("Limited", deck_size=40, sideboard_size=None, copies=None),
}

# The three shapes of deck, for code that knows a list's size but not its format.
COMMANDER = FORMAT_RULES[GameFormat.commander]
CONSTRUCTED = FORMAT_RULES[GameFormat.standard]
LIMITED = FORMAT_RULES[GameFormat.limited]
