"""Describe a list's types, curve and price, so that a player can see a misreading at a glance."""

from collections import Counter

from core.cards.card import Card
from core.decklists.decklist import Decklist
from core.decklists.sheet.contents import TOP_OF_CURVE
from core.reporting.report import Block, Table, Text
from core.reporting.wording import listed, plural

TYPES = ("Land", "Creature", "Planeswalker", "Battle", "Instant", "Sorcery", "Artifact", "Enchantment")
BAR_WIDTH = 16
PRICE_PATTERNS = {"usd": "${:,.0f}", "eur": "€{:,.0f}", "tix": "{:,.0f} tix"}


def types_table(deck: Decklist, known: dict[str, Card]) -> Table:
    """Count each zone's cards by type. A card counts once, under the first of TYPES that it has."""
    zones = {"Main": deck.cards(side=False)}
    if deck.side:
        zones["Side"] = Counter(deck.side)
    counts: Counter[tuple[str, str]] = Counter()
    for zone, cards in zones.items():
        for name, copies in cards.items():
            counts[_main_type(known.get(name)), zone] += copies
    kinds = [kind for kind in (*TYPES, "Other", "Unknown") if any(counts[kind, zone] for zone in zones)]
    return Table(["Type", *zones], [[kind, *(str(counts[kind, zone]) for zone in zones)] for kind in kinds])


def _main_type(card: Card | None) -> str:
    if card is None:
        return "Unknown"
    return next((kind for kind in TYPES if kind in card.front_type.split()), "Other")


def curve_table(deck: Decklist, known: dict[str, Card]) -> list[Block]:
    """Return the curve of the main deck's spells, if it has any."""
    spells = [(card, copies) for card, copies in _with_copies(deck.cards(side=False), known) if not card.is_land]
    if not spells:
        return []
    counts: Counter[int] = Counter()
    for card, copies in spells:
        counts[min(int(card.mana_value), TOP_OF_CURVE)] += copies
    scale = min(1.0, BAR_WIDTH / max(counts.values()))
    rows = [
        [f"{cost}+" if cost == TOP_OF_CURVE else str(cost), str(counts[cost]), "█" * round(counts[cost] * scale)]
        for cost in range(min(counts), max(counts) + 1)
    ]
    average = sum(card.mana_value * copies for card, copies in spells) / counts.total()
    return [Table(["Mana", "Cards", ""], rows, f"Curve (average {average:.1f})")]


def price_text(deck: Decklist, known: dict[str, Card]) -> list[Block]:
    """Return the list's price in each currency, if any of its cards has one."""
    cards = _with_copies(deck.cards(), known)
    prices = []
    for currency, pattern in PRICE_PATTERNS.items():
        if total := sum((card.price(currency) or 0) * copies for card, copies in cards):
            prices.append(pattern.format(max(total, 1)))
    unpriced = sum(copies for card, copies in cards if card.usd is None)
    gap = f" That leaves out {plural(unpriced, 'card')} with no dollar price." if unpriced else ""
    return [Text(f"About {listed(prices, 'or')}, in the cheapest printings.{gap}", "Price:")] if prices else []


def _with_copies(counts: Counter[str], known: dict[str, Card]) -> list[tuple[Card, int]]:
    return [(known[name], copies) for name, copies in counts.items() if name in known]
