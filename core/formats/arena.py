"""Count what cards cost on Arena, which is wildcards, and find the versions of cards that Arena plays."""

from collections import Counter
from collections.abc import Iterable, Mapping

from core.cards.card import BASIC_LANDS, Card, Legality
from core.cards.pool import Pool
from core.formats.format_rules import FormatRules
from core.reporting.wording import listed

WILDCARD_RARITIES = ("mythic", "rare", "uncommon", "common")  # The scarcest first.
PLAYSET = 4  # Owning this many of a card lets a deck hold any number.
REBALANCED = "A-"


def original_name(name: str) -> str:
    """Return the name of the printed card that Arena rebalanced. Any other name is returned as it is."""
    return " // ".join(face.removeprefix(REBALANCED) for face in name.split(" // "))


def as_played(card: Card, pool: Pool, rules: FormatRules) -> Card:
    """Return a card's rebalanced version if the format has that in its place, or else the card."""
    if not rules.on_arena or rules.legality(card) is Legality.legal:
        return card
    rebalanced = pool.find(REBALANCED + card.front_name)
    return rebalanced if rebalanced and rebalanced.name.startswith(REBALANCED) else card


def copies_to_craft(card: Card, copies: int, owned: Mapping[str, int]) -> int:
    """Return how many wildcards these copies take. One snow basic unlocks all, and the plain basics are free."""
    needed = 0 if card.name in BASIC_LANDS else min(copies, 1 if card.is_basic else PLAYSET)
    return max(0, needed - owned.get(card.name, 0))


def wildcards_for(deck: Iterable[tuple[Card, int]], owned: Mapping[str, int]) -> dict[str, int]:
    """Count by rarity the wildcards that a deck takes, beyond a collection."""
    counts = Counter[str]()
    for card, copies in deck:
        counts[card.wildcard] += copies_to_craft(card, copies, owned)
    return {rarity: counts[rarity] for rarity in WILDCARD_RARITIES}


def wildcards_text(wildcards: Mapping[str, int]) -> str:
    """Write counts by rarity as in "2 mythic, 14 rare and 20 common wildcards"."""
    counts = [f"{count} {rarity}" for rarity, count in wildcards.items() if count]
    return f"{listed(counts) or 'no'} {'wildcard' if sum(wildcards.values()) == 1 else 'wildcards'}"
