"""Work out what a deck sheet says, as plain data, and write that as text."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from core.cards.card import BASIC_LANDS, COLOURS, Card
from core.cards.pool import Pool
from core.decklists.colours import deck_colours
from core.decklists.decklist import LONGEST_TITLE, Decklist, one_line
from core.decklists.export import arena_name
from core.decklists.sheet.grouping import group_cards, in_curve_order
from core.formats.arena import wildcards_text
from core.reporting.wording import listed, plural

TOP_OF_CURVE = 7
PRICE_PATTERNS = {"usd": "${}", "eur": "€{}", "tix": "{} tix"}


class SheetCard(Struct, frozen=True):
    name: str  # As a player says it: the front face alone, except for a split card.
    copies: int
    cost: str = ""  # As in "{1}{G}", or "{1}{R} // {1}{U}" for a split card.
    to_buy: int = 0  # The copies that the player lacks. With no collection to go by, that is all of them.
    price: float | None = None  # What those copies cost, if the card has a price.
    known: bool = True
    wildcard: str = ""  # On an Arena sheet: the rarity that crafts it.


class Section(Struct, frozen=True):
    title: str
    cards: list[SheetCard]

    @property
    def size(self) -> int:
        return sum(card.copies for card in self.cards)


class DeckSheet(Struct, frozen=True, kw_only=True):
    title: str
    subtitle: str
    colours: str
    size: int
    side_size: int
    leaders: list[Section]  # The commanders and the companion.
    sections: list[Section]  # The main deck by role or by type, and then the sideboard.
    curve: list[int]  # How many spells have each mana value, from 0 to TOP_OF_CURVE or more.
    average_mana_value: float
    currency: str
    price: float  # What is left to buy.
    unpriced: int  # The copies to buy that have no price, and so are not in `price`.
    partly_owned: bool  # The player has some of the cards, so the others are marked.
    wildcards: dict[str, int] | None = None  # On an Arena sheet, which has no prices: those to spend, by rarity.


def deck_sheet(
    decklist: Decklist,
    pool: Pool,
    *,
    title: str = "",
    subtitle: str = "",
    currency: str = "usd",
    to_buy: Mapping[str, int] | None = None,
    wildcards: dict[str, int] | None = None,
) -> DeckSheet:
    """Lay a list out in sections. `to_buy` gives the copies that the player lacks, if that is not all of them.

    Given the `wildcards` that the deck takes, the sheet shows those in place of prices.
    """
    copies_of = decklist.cards()
    cards = {name: card for name in copies_of if name not in decklist.unknown and (card := pool.find(name))}
    lacking = copies_of if to_buy is None else copies_of & Counter(to_buy)
    crafted = {} if wildcards is None else {name: card.wildcard for name, card in cards.items()}
    prices = {name: price for name in cards.keys() - crafted if (price := cards[name].price(currency)) is not None}

    def section(heading: str, counts: Mapping[str, int], unlisted: Counter[str]) -> Section:
        rows = []
        for name, copies in counts.items():
            bought = min(copies, unlisted[name])
            unlisted[name] -= bought
            price = prices[name] * bought if name in prices else None
            cost = _cost(cards[name]) if name in cards else ""
            rows.append(
                SheetCard(arena_name(name, pool), copies, cost, bought, price, name in cards, crafted.get(name, ""))
            )
        return Section(heading, rows)

    leaders = [section(heading, counts, lacking.copy()) for heading, counts in _leaders(decklist).items()]
    groups = group_cards(decklist, cards, pool)
    if decklist.side.keys() - {decklist.companion}:
        groups["Sideboard"] = in_curve_order(decklist.side, cards)
    unlisted = lacking.copy()  # A card may be in both boards, and each copy to buy is listed once.
    played = [(cards[name], copies) for name, copies in decklist.cards(side=False).items() if name in cards]
    spell_values = [card.mana_value for card, copies in played if not card.is_land for _ in range(copies)]
    curve = Counter(min(int(value), TOP_OF_CURVE) for value in spell_values)
    return DeckSheet(
        title=one_line(title or decklist.name or _commander_names(decklist, pool) or "Decklist", LONGEST_TITLE),
        subtitle=one_line(subtitle, LONGEST_TITLE),
        colours=_identity(decklist, cards) if decklist.commanders else deck_colours(played),
        size=decklist.size,
        side_size=decklist.side_size if "Sideboard" in groups else 0,
        leaders=leaders,
        sections=[section(heading, counts, unlisted) for heading, counts in groups.items()],
        curve=[curve[value] for value in range(TOP_OF_CURVE + 1)],
        average_mana_value=sum(spell_values) / len(spell_values) if spell_values else 0,
        currency=currency,
        price=round(sum(prices.get(name, 0) * copies for name, copies in lacking.items()), 2),
        unpriced=sum(copies for name, copies in lacking.items() if name not in prices and name not in BASIC_LANDS),
        partly_owned=any(name not in BASIC_LANDS for name in copies_of - lacking),
        wildcards=wildcards,
    )


def _leaders(decklist: Decklist) -> dict[str, dict[str, int]]:
    leaders = {}
    if decklist.commanders:
        leaders["Commanders" if len(decklist.commanders) > 1 else "Commander"] = dict.fromkeys(decklist.commanders, 1)
    if decklist.companion:
        leaders["Companion"] = {decklist.companion: 1}
    return leaders


def _commander_names(decklist: Decklist, pool: Pool) -> str:
    return listed(arena_name(name, pool) for name in decklist.commanders)


def _identity(decklist: Decklist, cards: Mapping[str, Card]) -> str:
    identity = "".join(cards[name].identity for name in decklist.commanders if name in cards)
    return "".join(colour for colour in COLOURS if colour in identity)


def _cost(card: Card) -> str:
    if card.layout == "split" and card.faces:
        return " // ".join(face.cost for face in card.faces)
    return card.cost


def price_figure(price: float) -> str:
    """Write a price without its currency, and from 100 up without cents."""
    return f"{price:,.2f}" if round(price, 2) < 100 else f"{price:,.0f}"


def price_text(price: float, currency: str) -> str:
    return PRICE_PATTERNS[currency].format(price_figure(price))


def size_and_price(sheet: DeckSheet) -> list[str]:
    """Return phrases such as "60 cards", "15 in the sideboard" and "$48.20 to buy"."""
    phrases = [plural(sheet.size, "card")]
    if sheet.side_size:
        phrases.append(f"{sheet.side_size:,} in the sideboard")
    if sheet.wildcards is not None:
        phrases.append(wildcards_text(sheet.wildcards))
    elif sheet.price:
        total = price_text(sheet.price, sheet.currency) + (" to buy" if sheet.partly_owned else "")
        phrases.append(f"{total}, and {sheet.unpriced:,} unpriced" if sheet.unpriced else total)
    elif sheet.partly_owned and not sheet.unpriced:
        phrases.append("nothing to buy")
    return phrases


def sheet_text(sheet: DeckSheet) -> str:
    """Write the list under its headings, one card a line, saying which cards are still to buy."""
    paragraphs = []
    for section in [*sheet.leaders, *sheet.sections]:
        lines = [f"{card.copies} {card.name}{_buying_comment(card, sheet)}" for card in section.cards]
        paragraphs.append("\n".join([f"{section.title} ({section.size})", *lines]))
    return "\n\n".join(paragraphs)


def _buying_comment(card: SheetCard, sheet: DeckSheet) -> str:
    """Return a comment for the end of a card's line. Written after a #, it leaves the text readable as a list."""
    if not (sheet.partly_owned and card.to_buy):
        return ""
    how_many = "" if card.to_buy == card.copies else f" {card.to_buy}"
    if card.wildcard:
        return f" # craft{how_many}, {card.wildcard}"
    price = "" if card.price is None else f" for {price_text(card.price, sheet.currency)}"
    return f" # buy{how_many}{price}"
