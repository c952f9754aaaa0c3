"""This module words cards and hands for a reply."""

from collections import Counter

from core.cards.card import Card
from core.reporting.wording import clipped, listed, plural
from core.tools.mull.game.hand import Hand, HandCard, KnownBy

NAME_WIDTH_IN_TEXT = 60


def name_within(card: Card, room: int) -> str:
    """Return a card's name. If that is too long, a legend goes by its given name, as players call it."""
    name = card.name if card.layout == "split" else card.front_name
    return name if len(name) <= room else clipped(name.partition(",")[0], room)


def hand_in_words(hand: Hand) -> str:
    """List a hand with its lands first, and with semicolons between the cards if a name has a comma."""
    lands_first = sorted(hand, key=lambda held: not held.is_land)
    words = [_copies_in_words(held, copies) for held, copies in Counter(lands_first).items()]
    return "; ".join(words) if any("," in each for each in words) else listed(words)


def _copies_in_words(held: HandCard, copies: int) -> str:
    if held.card is None:
        return plural(copies, held.label)
    if held.is_named:
        name = name_within(held.card, NAME_WIDTH_IN_TEXT)
        return f"{copies} {name}" if copies > 1 else name
    noun = f"{held.label}-drop" if held.known_by is KnownBy.MANA_VALUE else f"{held.label} spell"
    return f"{copies} × {noun}" if copies > 1 else noun
