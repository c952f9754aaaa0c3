"""These structs are what a brew finds. They are plain data, from which the report is written."""

from msgspec import Struct, field

from core.cards.card import Card
from core.cards.combos import Combo
from core.decklists.sheet.contents import DeckSheet
from core.reporting.result import Result
from core.requests import BrewRequest, Currency, GameFormat


class FinishedDeck(Struct):
    commanders: list[str]
    cards: dict[str, int]  # The best scored first.
    score: float
    price: float
    buy: dict[str, int]
    game_changers: list[str]
    roles: dict[str, list[str]]  # Each card once, under its heading.
    why: dict[str, str]
    companion: str | None
    combos: list[Combo] | None  # None if there is no file of combos.
    key_cards: list[str]
    filler: list[str]  # Spells that hardly any such deck plays, and that no rule named.
    leaning: str  # For an alternative: the engine of which it has many more cards than the first deck.
    wildcards: dict[str, int] | None = None  # On Arena: those that it takes beyond the collection, by rarity.
    side: dict[str, int] = {}  # In a format with a sideboard. It counts the companion.
    why_side: dict[str, str] = {}
    given_up: dict[str, int] = {}  # What most of its lists play and it does not.
    instead: dict[str, int] = {}  # What it then plays that few of them do.


class Swap(Struct):
    """One card goes out and another comes in. One side is None if the deck had too many cards or too few."""

    out: str | None
    into: str | None = field(name="in")
    gain: float = 0
    why: str = ""


class RelaxedRule(Struct):
    rule: str
    why: str
    by: float  # In cards, or for the budget in money.


class DeckDetails(Struct):
    """This holds what the report needs to know about a deck, beyond its JSON."""

    deck: FinishedDeck
    sheet: DeckSheet
    bracket: int | None
    sources: dict[str, int]  # The lands that make each colour.
    unit_prices: dict[str, int]  # In hundredths, for those that have a price.
    rarities: dict[str, str]  # On Arena: the wildcard that each card takes.
    swaps: list[Swap] | None
    export: str
    shopping_list: str


class BrewWorkings(Struct):
    """This holds what the report needs to know about the whole brew, beyond its JSON."""

    request: BrewRequest  # As it was understood.
    decks: list[DeckDetails]
    deck_size: int
    pictures: dict[str, str]  # The commanders', at Scryfall.
    owns_cards: bool
    rule_lines: list[str]
    default_lines: list[str]
    mull_options: dict[str, str]
    exports: dict[str, str]


class RangeUsed(Struct):
    rule: str
    count: int
    words: str  # The rule as a player would say it. It is empty for a default on cards that have no short name.


class RuleReading(Struct):
    """A RuleReading shows what one of the user's rules was taken to mean."""

    typed: str
    rule: str  # In the rule language.
    words: str


class OtherDeck(Struct):
    name: str
    lists: int
    around: str  # Asking for this builds it.


class LearntFrom(Struct):
    """This describes the lists that a sixty-card deck was learnt from."""

    archetype: str
    lists: int  # Of many, only the newest and best placed are used.
    of: int  # All the lists of the format that were given.
    newest: str  # The date of the newest that was used, if any has one.
    core: dict[str, int]
    core_price: float  # What is left to buy of it.
    other_decks: list[OtherDeck]  # They fit too, and had no say in this one.


class BrewResult(Result, kw_only=True):
    decks: list[FinishedDeck]
    format: GameFormat
    learnt_from: LearntFrom | None = None
    optimal: bool
    relaxed: list[RelaxedRule]
    theme: str | None
    how_it_wins: str
    readings: list[RuleReading]
    bracket: int | None  # In Commander: the one asked for, else the default, or 4 if the deck goes beyond that.
    bracket_warning: str | None = None  # Says which of the bracket's rules could not be checked.
    ranges: list[RangeUsed]
    swaps: list[Swap] | None = None
    stopped_by: str | None = None  # For an upgrade: why there are no more swaps, or no better ones.
    workings: BrewWorkings


class SuggestedCommander(Struct):
    card: Card
    cost: int  # In hundredths.
    good_cards: int | None = None  # The collection's spells that suit it.
    wildcard: str = ""  # On Arena: the rarity of the one that it takes, if any.


class SuggestionsResult(Result, kw_only=True):
    theme: str | None
    currency: Currency
    suggestions: list[str] = field(default_factory=list)
    workings: list[SuggestedCommander]
