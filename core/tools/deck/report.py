"""Show how lists were read, so that a player can see a misreading at a glance."""

from collections import Counter

from core.cards.card import Card
from core.decklists.colours import colours_name, deck_colours
from core.decklists.decklist import Decklist
from core.decklists.export import collection_text, event_text, to_text
from core.decklists.read import skipped_notes
from core.decklists.unknown import unknown_names, with_suggestion
from core.reporting.report import Block, Bullets, File, Report, Save, Table, Text
from core.reporting.wording import clipped, listed, plural
from core.requests import DeckRequest, SourceKind
from core.tools.deck.answer import DeckResult

TYPES = ("Land", "Creature", "Planeswalker", "Battle", "Instant", "Sorcery", "Artifact", "Enchantment")
TOP_OF_CURVE = 7
BAR_WIDTH = 16
LISTS_SHOWN = 20
UNKNOWN_SHOWN = 8

Held = list[tuple[Card, int]]


def report(request: DeckRequest, result: DeckResult) -> Report:
    notes = [*result.notes, *skipped_notes(result.skipped)]
    if len(result.decks) > 1:
        export = File("lists.txt", event_text(result.workings.exports).encode(), "export")
        blocks = [*_overview(result.decks), *_unknown(result)]
        return Report(f"Read {plural(len(result.decks), 'list')}.", blocks, notes, [export])
    deck, known = result.decks[0], result.workings.cards
    blocks = [] if deck.collection else _shape(deck, known)
    blocks += [*_price(_held(deck.cards(), known)), *_unknown(result)]
    (exported,) = result.workings.exports
    export = File("list.txt", to_text(exported).encode(), "export")
    return Report(_headline(deck), blocks, notes, [export], [_save(exported)])


def _headline(deck: Decklist) -> str:
    title = f"{clipped(deck.name, 60)}: " if deck.name else ""
    if deck.collection:
        return f"{title}{plural(deck.size, 'card')}, {len(deck.main):,} different."
    return title + plural(deck.size, "card") + (f", and {deck.side_size:,} in the sideboard." if deck.side else ".")


def _held(counts: Counter[str], known: dict[str, Card]) -> Held:
    return [(known[name], copies) for name, copies in counts.items() if name in known]


def _shape(deck: Decklist, known: dict[str, Card]) -> list[Block]:
    main = _held(deck.cards(side=False), known)
    blocks: list[Block] = []
    if deck.commanders:
        blocks.append(Text(listed(deck.commanders), "Commanders:" if len(deck.commanders) > 1 else "Commander:"))
    if deck.companion:
        blocks.append(Text(deck.companion, "Companion:"))
    spells = [(card, copies) for card, copies in main if not card.is_land]
    if spells:
        colours = deck_colours(main)
        blocks.append(Text(colours_name(colours) + (f" ({colours})" if len(colours) > 1 else ""), "Colours:"))
    blocks.append(_types(deck, known))
    return [*blocks, _curve(spells)] if spells else blocks


def _types(deck: Decklist, known: dict[str, Card]) -> Table:
    """Each card counts once, under the first of TYPES that it has."""
    zones = {"Main": deck.cards(side=False)} | ({"Side": Counter(deck.side)} if deck.side else {})
    counts: Counter[tuple[str, str]] = Counter()
    for zone, cards in zones.items():
        for name, copies in cards.items():
            words = known[name].front_type.split() if name in known else ["Unknown"]
            counts[next((kind for kind in (*TYPES, "Unknown") if kind in words), "Other"), zone] += copies
    kinds = [kind for kind in (*TYPES, "Other", "Unknown") if any(counts[kind, zone] for zone in zones)]
    return Table(["Type", *zones], [[kind, *(str(counts[kind, zone]) for zone in zones)] for kind in kinds])


def _curve(spells: Held) -> Table:
    counts: Counter[int] = Counter()
    for card, copies in spells:
        counts[min(int(card.mana_value), TOP_OF_CURVE)] += copies
    scale = min(1.0, BAR_WIDTH / max(counts.values()))
    rows = [
        [f"{cost}+" if cost == TOP_OF_CURVE else str(cost), str(counts[cost]), "█" * round(counts[cost] * scale)]
        for cost in range(min(counts), max(counts) + 1)
    ]
    average = sum(card.mana_value * copies for card, copies in spells) / counts.total()
    return Table(["Mana", "Cards", ""], rows, f"Curve (average {average:.1f})")


def _price(cards: Held) -> list[Block]:
    prices = []
    for currency, pattern in (("usd", "${:,.0f}"), ("eur", "€{:,.0f}"), ("tix", "{:,.0f} tix")):
        if total := sum((card.price(currency) or 0) * copies for card, copies in cards):
            prices.append(pattern.format(max(total, 1)))
    unpriced = sum(copies for card, copies in cards if card.usd is None)
    gap = f" That leaves out {plural(unpriced, 'card')} with no dollar price." if unpriced else ""
    return [Text(f"About {listed(prices, 'or')}, in the cheapest printings.{gap}", "Price:")] if prices else []


def _overview(decks: list[Decklist]) -> list[Block]:
    rows = [
        [clipped(deck.name or f"List {number}", 24), str(deck.size), str(deck.side_size)]
        for number, deck in enumerate(decks[:LISTS_SHOWN], start=1)
    ]
    rest = [Text(f"The file has these and {len(decks) - len(rows):,} more.")] if len(decks) > len(rows) else []
    return [Table(["List", "Main", "Side"], rows), *rest]


def _unknown(result: DeckResult) -> list[Block]:
    if not (names := unknown_names(result.decks)):
        return []
    items = [with_suggestion(name, result.suggestions) for name in names[:UNKNOWN_SHOWN]]
    if len(names) > len(items):
        items.append(f"and {len(names) - len(items):,} more")
    pool = "the built-in pool" if result.workings.starter else "the card pool"
    return [Bullets(items, f"Not in {pool}, so kept as typed")]


def _save(deck: Decklist) -> Save:
    if deck.collection:
        return Save(kind=SourceKind.collection, text=collection_text(deck.main), name=deck.name)
    untitled = Decklist(main=deck.main, side=deck.side, commanders=deck.commanders, companion=deck.companion)
    return Save(kind=SourceKind.deck, text=to_text(untitled), name=deck.name)
